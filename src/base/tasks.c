/* Apart from parallel.c, of which the shader compiler links a copy beside the static library's. */
#include "base/parallel.h"

bool dio_set_task_system(const dio_task_system *tasks) {
    if (tasks && (!tasks->thread_count || !tasks->start || !tasks->finish)) return false;
    parallel_use_tasks(tasks);
    return true;
}
