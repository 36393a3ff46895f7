#include "base/shared_memory.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

bool shared_memory_create(SharedMemory *memory, size_t size, Error *error) {
    int descriptor = memfd_create("spvhound", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    bool sized = descriptor >= 0 && ftruncate(descriptor, (off_t)size) == 0 &&
                 fcntl(descriptor, F_ADD_SEALS, F_SEAL_GROW | F_SEAL_SHRINK) == 0;
    void *data =
        sized ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0) : MAP_FAILED;
    if (data == MAP_FAILED) {
        fail_system(error, "create it", "shared memory");
        if (descriptor >= 0)
            close(descriptor);
        return false;
    }
    *memory = (SharedMemory){data, size, descriptor};
    return true;
}

void shared_memory_destroy(SharedMemory *memory) {
    if (!memory->data)
        return;
    munmap(memory->data, memory->size);
    close(memory->descriptor);
    memory->data = NULL;
}
