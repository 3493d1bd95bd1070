/* A command of the program. Each has a file of its own, and a line in main.c. */
#ifndef DIORAMA_CLI_COMMANDS_COMMAND_H
#define DIORAMA_CLI_COMMANDS_COMMAND_H

#include "options/options.h"

typedef struct command {
    const char *name;
    const char *synopsis; /* what follows the name */
    const char *summary;
    const char *details;
    unsigned option_groups;
    size_t least_operands, most_operands;

    /* Optional: lists the names that an operand may be, for --help. Without it they are files. */
    void (*print_choices)(void);

    /* Optional: looks for wrong usage that the option table cannot see. */
    bool (*check)(const options *given);

    bool (*run)(const options *given);
} command;

extern const command view_command, render_command, pick_command, info_command, demo_command,
    replay_command, compile_command, pack_command, bench_command, devices_command;

#endif
