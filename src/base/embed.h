// EMBED_FILE(name, "path") puts a file into the program as `name` up to `name_end`, followed by a NUL.
// The Makefile must list the file as a prerequisite of the object.
#ifndef OOMDOC_BASE_EMBED_H
#define OOMDOC_BASE_EMBED_H

#define EMBED_HIDDEN __attribute__((visibility("hidden")))
// Global, since link-time optimisation may move the code that uses a name away from it.
#define EMBED_LABEL(label) ".globl " label "\n.hidden " label "\n" label ":\n"

#define EMBED_FILE(name, path)                                                                            \
    __asm__(".pushsection .rodata\n.balign 16\n" EMBED_LABEL(#name) ".incbin \"" path "\"\n" EMBED_LABEL( \
        #name "_end") ".byte 0\n.popsection");                                                            \
    extern const char(name)[] EMBED_HIDDEN, name##_end[] EMBED_HIDDEN

#endif
