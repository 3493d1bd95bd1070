/* The importer: a process that turns one FBX or COLLADA file into glTF for the library, so that a
 * damaged one can harm nothing else. assets/importer_protocol.h describes their exchange. */
#include "assets/importer_protocol.h"
#include "importer/collada/collada.h"
#include "importer/fbx/fbx.h"
#include "importer/nodes.h"
#include "importer/reply.h"
#include "system/process.h"

#include <stdlib.h>

/* If the library has already gone, the greeting cannot be sent. */
static bool take_request(importer_request *out) {
    process_follow_parent();
    return fputs(IMPORTER_GREETING, stdout) >= 0 && fflush(stdout) == 0 &&
           fread(out, sizeof *out, 1, stdin) == 1;
}

int main(int count, char **arguments) {
    if (count != 2 || !same_text(arguments[1], IMPORTER_ARGUMENT)) {
        fputs("Diorama runs this program to read FBX and COLLADA files.\n", stderr);
        return EXIT_FAILURE;
    }
    importer_request request;
    if (!take_request(&request)) return EXIT_FAILURE;
    process_confine(request.most_bytes, request.most_seconds);

    uint8_t *content = NEW(uint8_t, request.file_size + 1);
    if (fread(content, 1, request.file_size, stdin) != request.file_size) REFUSE("was cut short");
    gltf file = {.path = ""};
import im = {&(draft) { & file } };
    (request.format == IMPORTER_FBX ? fbx_read : collada_read)(
        &im, (byte_span){content, request.file_size}, request.z_up);
    nodes_describe(&im);
    reply_with_model(&im);
}
