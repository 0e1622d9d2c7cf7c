cw_library(generate PUBLIC cw_project PRIVATE Qt6::Network qt6keychain)
set_target_properties(cw_generate PROPERTIES AUTOMOC ON)

file(GLOB entries CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/catalogue/*.json)
qt_add_resources(cw_generate catalogue PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${entries})
