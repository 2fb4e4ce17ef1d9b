add_subdirectory(host)
add_subdirectory(device)
