/* Files as constant data. The assembler reads them at once, where C arrays would take seconds to
 * compile. Link-time optimisation must be off for the C file. */
#ifndef DIORAMA_SYSTEM_EMBED_H
#define DIORAMA_SYSTEM_EMBED_H

#ifdef _WIN32
#define IN_CONSTANT_DATA(lines) __asm__(".section .rdata,\"dr\"\n" lines ".text")
#define IN_THIS_FILE
#else
#define IN_CONSTANT_DATA(lines) __asm__(".pushsection .rodata\n" lines ".popsection")
#define IN_THIS_FILE __attribute__((visibility("hidden")))
#endif

#define FILE_AT(path) ".incbin \"" path "\"\n"

/* Defines `name` as the bytes of one FILE_AT or more. They end at `name`_end, with a zero. */
#define EMBED(name, files)                                                                         \
    IN_CONSTANT_DATA(#name ":\n" files #name "_end: .byte 0\n");                                   \
    IN_THIS_FILE extern const char name[], name##_end[] /* NOLINT(bugprone-macro-parentheses) */

#endif
