/* Arguments and Ctrl-C. The program starts itself to be the other side of each. */
#include "system/program.h"
#include "check.h"
#include "system/clock.h"

#include <windows.h>

TEST(arguments_arrive_as_they_were_given) {
    const char *arguments[] = {"self",       "echo",   "two words",
                               "",           "a\\b",   "ends\\",
                               "\"quoted\"", "\\\\\"", "\xC5\xBC\xF0\x9F\x8C\xB2",
                               NULL};
    run_outcome outcome;
    assert_true(run_self(arguments, &outcome) && outcome.succeeded);
    assert_string_equal(outcome.said,
                        "two words||a\\b|ends\\|\"quoted\"|\\\\\"|\xC5\xBC\xF0\x9F\x8C\xB2|");
}

TEST(ctrl_c_lets_a_write_finish_and_then_ends_the_process) {
    run_outcome outcome;
    assert_true(run_self((const char *[]){"self", "interrupt", NULL}, &outcome));
    assert_string_equal(outcome.said, "finished");
}

static void finish(void) {
    pause_briefly();
    fputs(interrupt_has_come() ? "finished" : "unannounced", stdout);
    fflush(stdout);
}

/* In a console of its own, so that no other process hears it. */
static int interrupt_self(char **arguments) {
    FreeConsole();
    AllocConsole();
    SetConsoleCtrlHandler(NULL, FALSE);
    program_start(arguments);
    interrupts_catch(finish);
    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    Sleep(20000);
    return puts("went on");
}

int main(int count, char **arguments) {
    if (count > 1 && strcmp(arguments[1], "interrupt") == 0) return interrupt_self(arguments);
    if (count > 1) {
        for (char **each = program_start(arguments) + 2; *each; each++) printf("%s|", *each);
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_arrive_as_they_were_given),
        cmocka_unit_test(ctrl_c_lets_a_write_finish_and_then_ends_the_process),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
