// Loaded into the relay with LD_PRELOAD: a disk whose flushes hang, take 300 ms or fail while the
// folder in DISK_CONTROLS has a file named hangs, slow or fails. Each flush and each sleep adds a
// line to the file named calls, so that a test need not guess from the time what the relay has done.

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static int open_control(const char *name, int flags) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("DISK_CONTROLS"), name);
    return open(path, flags, 0600);
}

static void note(const char *call) {
    int calls = open_control("calls", O_WRONLY | O_APPEND | O_CREAT);
    dprintf(calls, "%s\n", call);
    close(calls);
}

static int is_set(const char *name) {
    int control = open_control(name, O_RDONLY);
    return control >= 0 && close(control) == 0;
}

int fsync(int file) {
    note("flush");
    while (is_set("hangs")) {
        usleep(1000);
    }
    if (is_set("slow")) {
        usleep(300000);
    }
    if (is_set("fails")) {
        errno = EIO;
        return -1;
    }
    return (int)syscall(SYS_fsync, file);
}

int fdatasync(int file) {
    return fsync(file);
}

// SQLite calls this while it waits for another program's lock.
int nanosleep(const struct timespec *span, struct timespec *left) {
    note("sleep");
    errno = clock_nanosleep(CLOCK_MONOTONIC, 0, span, left);
    return errno ? -1 : 0;
}
