// Loaded into the relay with LD_PRELOAD: a disk whose flushes hang or fail while the file named by
// DISK_HANGS or DISK_FAILS exists.

#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static int is_set(const char *variable) {
    const char *path = getenv(variable);
    return path && access(path, F_OK) == 0;
}

int fsync(int file) {
    while (is_set("DISK_HANGS")) {
        usleep(1000);
    }
    if (is_set("DISK_FAILS")) {
        errno = EIO;
        return -1;
    }
    return (int)syscall(SYS_fsync, file);
}

int fdatasync(int file) {
    return fsync(file);
}
