/* Stands for start.inc where there is no library. wasm.mjs does the reading and the writing. */
#include <stddef.h>

enum { AGENTS = 11 };

int next(void), is(const char *command), whole(void);
double number(void);
void show(double value), require(int holds, const char *what), put(const char *text, int value);

#define PUT(text, value, ...) put(text, value)
#define printf(...) PUT(__VA_ARGS__, 0, 0)
#define puts(text) put(text "\n", 0)
#define memcpy __builtin_memcpy
#define memcmp differ
#define malloc(size) (require((size) <= sizeof heap, "room for the crowd"), heap)
#define free(place) (void)(place)

static double heap[1 << 17];

static int differ(const unsigned char *a, const unsigned char *b, size_t size) {
    while (size && *a == *b) a++, b++, size--;
    return size != 0;
}

