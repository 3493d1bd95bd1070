diorama_test(text SOURCES text.c LIBRARIES diorama::text diorama::base)
cmake_path(GET DIORAMA_FONT PARENT_PATH font_folder)
target_compile_definitions(test_text PRIVATE FONT_FOLDER="${font_folder}")
