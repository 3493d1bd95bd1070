# cmake -DNAME=... -P compress.cmake turns NAME.spv into NAME.zst, and writes its size in NAME.size.
file(SIZE ${NAME}.spv size)
file(WRITE ${NAME}.size "${size}\n")
file(ARCHIVE_CREATE OUTPUT ${NAME}.zst PATHS ${NAME}.spv FORMAT raw COMPRESSION Zstd COMPRESSION_LEVEL 9)
