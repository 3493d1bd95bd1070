/* Optional libraries that are loaded while the program runs, such as a vendor's driver. */
#ifndef DIORAMA_BASE_SHARED_LIBRARY_H
#define DIORAMA_BASE_SHARED_LIBRARY_H

typedef struct shared_library shared_library;
typedef void any_function(void);

/* Null if there is none. It stays loaded, since a driver may have started threads. */
shared_library *shared_library_open(const char *name);

/* Null if it has none of that name. */
any_function *shared_library_find(shared_library *library, const char *name);

/* For a file descriptor that one driver gave and another did not take. */
void descriptor_close(int descriptor);

#endif
