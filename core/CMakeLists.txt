# In order: a folder may use only those above it.
add_subdirectory(base)
add_subdirectory(media)
add_subdirectory(sprite)
add_subdirectory(formats)
add_subdirectory(recipe)
add_subdirectory(project)
add_subdirectory(generate)
add_subdirectory(ops)
