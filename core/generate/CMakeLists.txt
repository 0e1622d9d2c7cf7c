cw_library(generate PUBLIC cw_project PRIVATE Qt6::Network qt6keychain)
set_target_properties(cw_generate PROPERTIES AUTOMOC ON)
