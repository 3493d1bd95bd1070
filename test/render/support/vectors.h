/* Vector arithmetic in doubles, for working out what a picture should show. */
#ifndef DIORAMA_TEST_VECTORS_H
#define DIORAMA_TEST_VECTORS_H

#include "base/vector.h"

typedef dio_point vector;

#endif
