#include "commands/command.h"
#include "drawing/outputs.h"
#include "support/console.h"
#include "support/interrupts.h"
#include "system/program.h"

#include <errno.h>
#include <string.h>

enum { EXIT_DONE, EXIT_FAILED, EXIT_WRONG_USAGE };

static const command *const commands[] = {&view_command,
                                          &render_command,
                                          &pick_command,
                                          &info_command,
                                          &demo_command,
                                          &replay_command,
                                          &compile_command,
                                          &pack_command,
                                          &bench_command,
                                          &devices_command,
                                          NULL};

static int print_overview(void) {
    puts("Diorama draws 3D models and scenes, with or without a display or a GPU.\n\n"
         "Usage: diorama COMMAND [OPTION...]\n\nCommands:");
    for (const command *const *each = commands; *each; each++)
        printf("  %-8s %s\n", (*each)->name, (*each)->summary);
    puts("\n'diorama COMMAND --help' lists a command's options, 'diorama --version' the version.\n"
         "Exit status: 0 done, 1 failed, 2 wrong usage.");
    return EXIT_DONE;
}

static int print_help(const command *chosen) {
    printf("Usage: diorama %s %s [OPTION...]\n\n%s.\n%s\n", chosen->name, chosen->synopsis,
           chosen->summary, chosen->details);
    if (chosen->print_choices) chosen->print_choices();
    options_print_help(chosen->option_groups);
    return EXIT_DONE;
}

static const command *find_command(const char *name) {
    for (const command *const *each = commands; *each; each++)
        if (strcmp((*each)->name, name) == 0) return *each;
    fail("there is no command \"%s\"; see 'diorama --help'", name);
    return NULL;
}

static bool check_usage(const command *chosen, const options *given) {
    if (given->operand_count < chosen->least_operands)
        return fail("no file was given; usage: diorama %s %s", chosen->name, chosen->synopsis);
    if (given->operand_count > chosen->most_operands)
        return fail("\"%s\" is one argument too many; usage: diorama %s %s",
                    given->operands[chosen->most_operands], chosen->name, chosen->synopsis);
    return !chosen->check || chosen->check(given);
}

static int run_command(const char *name, char **arguments) {
    const command *chosen = find_command(name);
    options given;
    if (!chosen || !options_parse(&given, chosen->name, chosen->option_groups, arguments))
        return EXIT_WRONG_USAGE;
    if (given.help) return print_help(chosen);
    if (!check_usage(chosen, &given)) return EXIT_WRONG_USAGE;
    outputs_verdict verdict = outputs_check(&given, chosen->print_choices == NULL);
    if (verdict != OUTPUTS_FINE) return verdict == OUTPUTS_CLASH ? EXIT_WRONG_USAGE : EXIT_FAILED;
    return chosen->run(&given) ? EXIT_DONE : EXIT_FAILED;
}

static int dispatch(char **arguments) {
    const char *first = arguments[0];
    if (!first) {
        fail("no command was given; try 'diorama demo', or see 'diorama --help'");
        return EXIT_WRONG_USAGE;
    }
    if (strcmp(first, "--version") == 0) {
        puts("diorama " DIO_VERSION);
        return EXIT_DONE;
    }
    if (strcmp(first, "help") != 0 && strcmp(first, "--help") != 0 && strcmp(first, "-h") != 0)
        return run_command(first, arguments + 1);
    if (!arguments[1]) return print_overview();
    const command *chosen = find_command(arguments[1]);
    return chosen ? print_help(chosen) : EXIT_WRONG_USAGE;
}

int main(int argument_count, char **arguments) {
    /* The user's locale is never adopted: text is UTF-8, and numbers have a decimal point. */
    if (!(arguments = program_start(arguments))) return fail_for_memory(), EXIT_FAILED;

    int status = dispatch(arguments + (argument_count > 0));
    progress_clear();
    interrupts_await();
    if (status != EXIT_DONE || (fflush(stdout) == 0 && !ferror(stdout))) return status;
    fail("standard output: %s", strerror(errno));
    return EXIT_FAILED;
}
