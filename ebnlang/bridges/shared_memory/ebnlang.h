/* The game's side of `ebn serve --shared-memory`. See docs/your-game/shared-memory.md.
 *
 * One header, for C99 or C++ with GCC or Clang on a POSIX system. Under a strict -std=, include it
 * first or define _POSIX_C_SOURCE yourself. Use an ebn_crowd from one thread at a time, and do not
 * open its file a second time in the same process: closing that would let go of the game's lock.
 */
#ifndef EBNLANG_H
#define EBNLANG_H

#if defined(__STRICT_ANSI__) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L
#endif

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define EBN_VERSION 1
#define EBN_FOREVER (-1.0) /* as a timeout */
#define EBN_NONE UINT32_MAX /* in bad_agent and bad_input */

typedef enum {
    EBN_ATTACH = 1,
    EBN_DETACH = 2,
    EBN_STEP = 3,
    EBN_STEP_LISTED = 4,
    EBN_RESET = 5,
    EBN_RESET_LISTED = 6
} ebn_command;

typedef enum {
    /* The server's answers. After a refusal no agent has changed, and the game may go on. */
    EBN_OK = 0,
    EBN_BAD_INPUT = 1,
    EBN_BAD_REQUEST = 2,
    /* What this side finds out. */
    EBN_NO_SERVER = 100,
    EBN_TIMED_OUT,
    EBN_PENDING,
    EBN_TAKEN,
    EBN_WRONG_FILE,
    EBN_NEWER_VERSION,
    EBN_SYSTEM_ERROR /* errno says which */
} ebn_status;

typedef struct {
    /* Fixed. Each _at is in bytes from the start of the file. */
    char magic[8];
    uint32_t version, agents, inputs, modules;
    uint64_t size, names_at, defaults_at, values_at, list_at, selected_at;
    char spare[56];
    /* Written by the game. */
    uint32_t request, command, count;
    char spare_for_the_game[52];
    /* Written by the server. */
    uint32_t reply, status, bad_agent, bad_input;
    char spare_for_the_server[48];
    char message[256];
} ebn_header;

typedef struct {
    uint32_t agents, inputs, modules;
    double *values;          /* [agent * inputs + input], kept from step to step */
    const double *defaults;  /* [input] */
    uint32_t *list;          /* the agents of a _LISTED command */
    const uint8_t *selected; /* [agent * modules + module], 0 or 1 */
    ebn_header *header;
    int file;
} ebn_crowd;

/* ---- Internal ---- */

enum { EBN_SERVER_BYTE_ = 0, EBN_GAME_BYTE_ = 1 };

static inline double ebn_now_(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static inline void ebn_sleep_(long microseconds) {
    struct timespec span = {0, 1000 * microseconds};
    nanosleep(&span, NULL);
}

/* Take one byte's lock, or only test it; 0 if another process holds it. */
static inline int ebn_lock_(int file, int byte, int take) {
    struct flock lock;
    memset(&lock, 0, sizeof lock);
    lock.l_type = F_WRLCK;
    lock.l_whence = SEEK_SET;
    lock.l_start = byte;
    lock.l_len = 1;
    if (take) return fcntl(file, F_SETLK, &lock) == 0;
    return fcntl(file, F_GETLK, &lock) != 0 || lock.l_type == F_UNLCK;
}

static inline int ebn_answered_(const ebn_header *header) {
    return __atomic_load_n(&header->reply, __ATOMIC_ACQUIRE) == header->request;
}

static inline void ebn_close_(ebn_crowd *crowd) {
    int reason = errno;
    if (crowd->header) munmap(crowd->header, crowd->header->size);
    if (crowd->file >= 0) close(crowd->file);
    memset(crowd, 0, sizeof *crowd);
    crowd->file = -1;
    errno = reason;
}

static inline ebn_status ebn_open_(ebn_crowd *crowd, const char *path) {
    ebn_header header;
    struct stat about;
    char *memory;
    crowd->file = open(path, O_RDWR | O_CLOEXEC);
    if (crowd->file < 0) return errno == ENOENT ? EBN_NO_SERVER : EBN_SYSTEM_ERROR;
    if (fstat(crowd->file, &about) != 0) return EBN_SYSTEM_ERROR;
    if (about.st_size == 0) return EBN_NO_SERVER;
    if (pread(crowd->file, &header, sizeof header, 0) != (ssize_t)sizeof header ||
        memcmp(header.magic, "EBNCROWD", 8) != 0)
        return EBN_WRONG_FILE;
    if (header.version > EBN_VERSION) return EBN_NEWER_VERSION;
    if (header.size != (uint64_t)about.st_size) return EBN_WRONG_FILE;
    if (ebn_lock_(crowd->file, EBN_SERVER_BYTE_, 0)) return EBN_NO_SERVER;
    if (!ebn_lock_(crowd->file, EBN_GAME_BYTE_, 1)) return EBN_TAKEN;
    memory = (char *)mmap(NULL, header.size, PROT_READ | PROT_WRITE, MAP_SHARED, crowd->file, 0);
    if (memory == MAP_FAILED) return EBN_SYSTEM_ERROR;
    crowd->header = (ebn_header *)memory;
    crowd->agents = header.agents;
    crowd->inputs = header.inputs;
    crowd->modules = header.modules;
    crowd->values = (double *)(memory + header.values_at);
    crowd->defaults = (const double *)(memory + header.defaults_at);
    crowd->list = (uint32_t *)(memory + header.list_at);
    crowd->selected = (const uint8_t *)(memory + header.selected_at);
    return EBN_OK;
}

static inline const char *ebn_name_(const ebn_crowd *crowd, uint32_t index) {
    const char *memory = (const char *)crowd->header;
    return memory + ((const uint64_t *)(memory + crowd->header->names_at))[index];
}

/* ---- Requests ---- */

/* Start a request and return at once. Leave the arrays alone until ebn_wait has the answer.
 * `count` is how many of crowd->list a _LISTED command is for. */
static inline ebn_status ebn_send(ebn_crowd *crowd, ebn_command command, uint32_t count) {
    ebn_header *header = crowd->header;
    if (!header) return EBN_NO_SERVER;
    if (!ebn_answered_(header))
        return ebn_lock_(crowd->file, EBN_SERVER_BYTE_, 0) ? EBN_NO_SERVER : EBN_PENDING;
    header->command = (uint32_t)command;
    header->count = count;
    __atomic_store_n(&header->request, header->request + 1, __ATOMIC_RELEASE);
    return EBN_OK;
}

/* The answer to the last request. After EBN_TIMED_OUT it is still on its way: wait again. */
static inline ebn_status ebn_wait(ebn_crowd *crowd, double seconds) {
    const double spin_for = 200e-6, start = ebn_now_();
    if (!crowd->header) return EBN_NO_SERVER;
    while (!ebn_answered_(crowd->header)) {
        double waited = ebn_now_() - start;
        int late = seconds >= 0 && waited >= seconds;
        if (waited < spin_for && !late) {
            sched_yield();
        } else if (ebn_lock_(crowd->file, EBN_SERVER_BYTE_, 0)) {
            if (!ebn_answered_(crowd->header)) return EBN_NO_SERVER;
        } else if (late) {
            return EBN_TIMED_OUT;
        } else {
            ebn_sleep_(20);
        }
    }
    return (ebn_status)crowd->header->status;
}

/* Send, and wait for as long as the server lives. */
static inline ebn_status ebn_call(ebn_crowd *crowd, ebn_command command, uint32_t count) {
    ebn_status status = ebn_send(crowd, command, count);
    return status == EBN_OK ? ebn_wait(crowd, EBN_FOREVER) : status;
}

/* One cycle for every agent: from crowd->values to crowd->selected. */
static inline ebn_status ebn_step(ebn_crowd *crowd) { return ebn_call(crowd, EBN_STEP, 0); }

/* ---- Coming and going ---- */

/* Wait up to `seconds` for a server at `path`. Its agents start afresh, with default values. */
static inline ebn_status ebn_attach(ebn_crowd *crowd, const char *path, double seconds) {
    const double start = ebn_now_(), time_to_answer = seconds < 0 ? seconds : seconds + 1;
    ebn_status status;
    memset(crowd, 0, sizeof *crowd);
    while ((status = ebn_open_(crowd, path)) == EBN_NO_SERVER &&
           (seconds < 0 || ebn_now_() - start < seconds)) {
        ebn_close_(crowd);
        ebn_sleep_(10000);
    }
    if (status == EBN_OK) {
        ebn_wait(crowd, time_to_answer); /* an earlier game may have died with a request out */
        status = ebn_send(crowd, EBN_ATTACH, 0);
    }
    if (status == EBN_OK) status = ebn_wait(crowd, time_to_answer);
    if (status != EBN_OK) ebn_close_(crowd);
    return status == EBN_PENDING ? EBN_TIMED_OUT : status;
}

/* Say goodbye, if the server still answers, and let go of the file. */
static inline void ebn_detach(ebn_crowd *crowd) {
    const double patience = 5;
    if (!crowd->header) return;
    ebn_wait(crowd, patience);
    if (ebn_send(crowd, EBN_DETACH, 0) == EBN_OK) ebn_wait(crowd, patience);
    ebn_close_(crowd);
}

/* ---- Names, in UTF-8. They last until ebn_detach. ---- */

static inline const char *ebn_input_name(const ebn_crowd *crowd, uint32_t input) {
    return input < crowd->inputs ? ebn_name_(crowd, input) : NULL;
}

static inline const char *ebn_module_name(const ebn_crowd *crowd, uint32_t module) {
    return module < crowd->modules ? ebn_name_(crowd, crowd->inputs + module) : NULL;
}

static inline const char *ebn_action_name(const ebn_crowd *crowd, uint32_t module) {
    if (module >= crowd->modules) return NULL;
    return ebn_name_(crowd, crowd->inputs + crowd->modules + module);
}

/* The number of the input or module with exactly this name, or -1. */
static inline int ebn_input(const ebn_crowd *crowd, const char *name) {
    for (uint32_t input = 0; input < crowd->inputs; input++)
        if (strcmp(ebn_input_name(crowd, input), name) == 0) return (int)input;
    return -1;
}

static inline int ebn_module(const ebn_crowd *crowd, const char *name) {
    for (uint32_t module = 0; module < crowd->modules; module++)
        if (strcmp(ebn_module_name(crowd, module), name) == 0) return (int)module;
    return -1;
}

/* A status in words. Those of a refusal last until the next request. */
static inline const char *ebn_describe(const ebn_crowd *crowd, ebn_status status) {
    switch (status) {
    case EBN_OK: return "no error";
    case EBN_NO_SERVER: return "no server is running";
    case EBN_TIMED_OUT: return "the server has not answered in time";
    case EBN_PENDING: return "the last request has not been answered yet";
    case EBN_TAKEN: return "another game is attached";
    case EBN_WRONG_FILE: return "the file is not one of ebn serve's";
    case EBN_NEWER_VERSION: return "the file has a newer layout: update ebnlang.h";
    case EBN_SYSTEM_ERROR: return strerror(errno);
    default: return crowd->header ? crowd->header->message : "the server refused";
    }
}

#endif
