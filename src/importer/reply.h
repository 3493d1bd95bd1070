/* The importer's answer to the library. Either kind ends the process. */
#ifndef DIORAMA_IMPORTER_REPLY_H
#define DIORAMA_IMPORTER_REPLY_H

#include "importer/import.h"

_Noreturn void reply_with_error(const dio_error *error);
_Noreturn void reply_with_model(import *im);

#endif
