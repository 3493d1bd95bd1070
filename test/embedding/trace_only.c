/* A program that uses only the ray-traced engine. linking.sh looks at what it loads. */
#include <diorama/trace.h>

int main(void) {
    dio_engine_destroy(dio_trace_create(NULL));
    return 0;
}
