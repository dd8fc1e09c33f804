/* The mind `@name@`, written by `ebn export`. Change the network, and export it again.
 *
 *     @name@_mind mind;                          plain data: copy it to save it
 *     double inputs[@NAME@_INPUTS];
 *     unsigned char selected[@NAME@_MODULES];
 *     @name@_reset(&mind);
 *     @name@_defaults(inputs);
 *
 * In each frame:
 *
 *     inputs[@NAME@_IN_@input_constant@] = 1;
 *     if (@name@_step(&mind, inputs, selected) == 0 && selected[@NAME@_RUN_@module_constant@]) { ... }
 *
 * When a run ends, for learning and cooldowns:
 *
 *     @name@_report(&mind, @NAME@_RUN_@module_constant@, worked);
 *
 * It is C99 and C++, allocates nothing and needs no library. Minds share nothing, so any thread may
 * step one. All the calls are declared below, and what follows them is private.
 */
#ifndef @NAME@_MIND_H
#define @NAME@_MIND_H

#include <float.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    defined(__ASSOCIATIVE_MATH__)
#error "-ffast-math changes what a mind selects: compile this file without it"
#endif
#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 2
#error "x87 arithmetic changes what a mind selects: compile with -msse2 -mfpmath=sse"
#endif

#define @NAME@_INPUTS @input_count@
#define @NAME@_MODULES @module_count@
#define @NAME@_STATE @state_size@
/* Keep this with a saved mind. It fits any export that has the same number. */
#define @NAME@_LAYOUT @layout@L

enum {
    @inputs@
};

enum {
    @modules@
};

/* The scratch space of a step. */
typedef struct @name@_work {
    @work@
} @name@_work;

typedef struct @name@_mind {
    double state[@NAME@_STATE]; /* all that has to be saved */
    @name@_work work;
} @name@_mind;

/* Makes a mind new. Call it before the first step. */
static inline void @name@_reset(@name@_mind *mind);
/* Fills in inputs that make nothing true. */
static inline void @name@_defaults(double *inputs);
/* One cycle. Returns 0; or, with nothing changed, 1 + the number of an input that is NaN, or is a
 * truth outside 0 to 1. */
static inline int @name@_step(@name@_mind *mind, const double *inputs, unsigned char *selected);
/* The outcome of a run, for learning and cooldowns. Returns 0, or 1 if there is no such module. */
static inline int @name@_report(@name@_mind *mind, int module, int worked);
/* As the last step left it; or 0, if there is no such module. */
static inline double @name@_activation(const @name@_mind *mind, int module);
/* As the network has them, in UTF-8; or NULL. */
static inline const char *@name@_input_name(int input);
static inline const char *@name@_module_name(int module);

/* A crowd is this many bytes of the caller's, aligned as a double is. It is 0 if that overflows.
 * Their order depends on the compiler's flags: use the same in every file, and save an agent
 * through `get`. */
static inline size_t @name@_crowd_size(size_t agents);
static inline void @name@_crowd_reset(void *crowd, size_t agents);
/* As `step`, with a row of inputs and a row of `selected` for each agent. */
static inline int @name@_crowd_step(
    void *crowd, size_t agents, const double *inputs, unsigned char *selected);
static inline int @name@_crowd_report(void *crowd, size_t agent, int module, int worked);
/* These copy one agent out and in: to look at it, save it, or start it afresh. */
static inline void @name@_crowd_get(const void *crowd, size_t agent, @name@_mind *mind);
static inline void @name@_crowd_set(void *crowd, size_t agent, const @name@_mind *mind);

/* ---------------------------------------------------------------------------------------------- */

/* With no fused multiply-add, every processor gives the same bits. */
#if defined(__clang__)
#define @NAME@_EXACT _Pragma("clang fp contract(off) reassociate(off)")
#else
#define @NAME@_EXACT
#if defined(__GNUC__)
#pragma GCC push_options
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma float_control(precise, on, push)
#endif
#endif

#if defined(__GNUC__) || defined(__clang__)
#define @NAME@_INFINITY __builtin_inf()
#define @NAME@_NAN __builtin_nan("")
#define @NAME@_COPY __builtin_memcpy
#define @NAME@_INLINE static inline __attribute__((always_inline, unused))
#else
#include <math.h>
#include <string.h>
#define @NAME@_INFINITY HUGE_VAL
#define @NAME@_NAN NAN
#define @NAME@_COPY memcpy
#define @NAME@_INLINE static inline
#endif

static const double @name@_least[] = {
    @least@
};
static const double @name@_greatest[] = {
    @greatest@
};

@tables@
@if magnitude@
@NAME@_INLINE double @name@_magnitude(double x) {
    double opposite = -x;
    return x > opposite ? x : opposite;
}

@end magnitude@
@if floor@
@NAME@_INLINE double @name@_floor(double x) {
    double whole = x > -1e18 && x < 1e18 ? (double)(int64_t)x : x;
    return whole > x ? whole - 1.0 : whole;
}

@end floor@
@if as_exponent@
/* The number whose exponent is the lowest bits of x. */
@NAME@_INLINE double @name@_as_exponent(double x) {
    uint64_t bits;
    @NAME@_COPY(&bits, &x, sizeof x);
    bits <<= 52;
    @NAME@_COPY(&x, &bits, sizeof x);
    return x;
}

@end as_exponent@
@if exponent_of@
@NAME@_INLINE double @name@_exponent_of(double x) {
    uint64_t bits;
    @NAME@_COPY(&bits, &x, sizeof x);
    return (double)((int)(bits >> 52) - 1023);
}

@end exponent_of@
@helpers@
static inline void @name@_cycle(
    double *__restrict state, @name@_work *__restrict work, const double *__restrict inputs,
    unsigned char *__restrict selected) {
    @NAME@_EXACT
    (void)work, (void)inputs;
    @cycle@
}

static inline int @name@_learn(double *state, int module, int worked) {
    @NAME@_EXACT
    (void)state, (void)worked;
    if (module < 0 || module >= @NAME@_MODULES) return 1;
    @report@
    return 0;
}

/* The numbers of one state lie `apart` from one another. */
static inline void @name@_start(double *state, size_t apart) {
    static const size_t ends[] = {@ends@};
    static const double fresh[] = {@fresh@};
    size_t part = 0;
    for (size_t place = 0; place < @NAME@_STATE; place++) {
        part += place == ends[part];
        state[place * apart] = fresh[part];
    }
}

static inline int @name@_check(const double *inputs) {
    for (int input = 0; input < @NAME@_INPUTS; input++) {
        if (!(inputs[input] >= @name@_least[input] && inputs[input] <= @name@_greatest[input])) {
            return 1 + input;
        }
    }
    return 0;
}

@if has_lanes@
/* With gcc or clang, a crowd is stepped several agents at a time. Define @NAME@_NO_LANES to stop it. */
#if defined(__GNUC__) && !defined(@NAME@_NO_LANES) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && \
    (defined(__SSE2__) || defined(__aarch64__) || defined(__wasm_simd128__))
#if defined(__AVX512F__)
#define @NAME@_LANES 8
#elif defined(__AVX__)
#define @NAME@_LANES 4
#else
#define @NAME@_LANES 2
#endif

typedef double @name@_lanes __attribute__((vector_size(8 * @NAME@_LANES), aligned(8), may_alias));
typedef uint64_t @name@_bits __attribute__((vector_size(8 * @NAME@_LANES), aligned(8)));

@NAME@_INLINE @name@_lanes @name@_lanes_of(double x) {
    @name@_lanes zero = {0};
    return x - zero;
}

#define @NAME@_PAIR(result, call, value) \
    @NAME@_INLINE result @name@_lanes_##call(@name@_lanes a, @name@_lanes b) { return (result)(value); }

#if @NAME@_LANES == 8
#include <immintrin.h>
typedef __mmask8 @name@_mask;
@NAME@_PAIR(@name@_mask, above, _mm512_cmp_pd_mask(a, b, _CMP_GT_OQ))
@NAME@_PAIR(@name@_mask, at_least, _mm512_cmp_pd_mask(a, b, _CMP_GE_OQ))
@NAME@_PAIR(@name@_mask, equal, _mm512_cmp_pd_mask(a, b, _CMP_EQ_OQ))
@NAME@_PAIR(@name@_lanes, maximum, _mm512_maskz_max_pd(255, a, b))
@NAME@_PAIR(@name@_lanes, minimum, _mm512_maskz_min_pd(255, a, b))

@NAME@_INLINE @name@_lanes @name@_lanes_where(@name@_mask mask, @name@_lanes a, @name@_lanes b) {
    return _mm512_mask_blend_pd(mask, b, a);
}

@NAME@_INLINE int @name@_lanes_any(@name@_mask mask) { return mask != 0; }
#else
typedef @name@_bits @name@_mask;
@NAME@_PAIR(@name@_mask, above, a > b)
@NAME@_PAIR(@name@_mask, at_least, a >= b)
@NAME@_PAIR(@name@_mask, equal, a == b)

@NAME@_INLINE @name@_lanes @name@_lanes_where(@name@_mask mask, @name@_lanes a, @name@_lanes b) {
    return (@name@_lanes)((mask & (@name@_bits)a) | (~mask & (@name@_bits)b));
}

@NAME@_INLINE int @name@_lanes_any(@name@_mask mask) {
    uint64_t any = 0;
    for (int lane = 0; lane < @NAME@_LANES; lane++) any |= mask[lane];
    return any != 0;
}

#if @NAME@_LANES == 4
@NAME@_PAIR(@name@_lanes, maximum, __builtin_ia32_maxpd256(a, b))
@NAME@_PAIR(@name@_lanes, minimum, __builtin_ia32_minpd256(a, b))
#elif defined(__SSE2__)
@NAME@_PAIR(@name@_lanes, maximum, __builtin_ia32_maxpd(a, b))
@NAME@_PAIR(@name@_lanes, minimum, __builtin_ia32_minpd(a, b))
#else
@NAME@_PAIR(@name@_lanes, maximum, @name@_lanes_where(@name@_lanes_above(a, b), a, b))
@NAME@_PAIR(@name@_lanes, minimum, @name@_lanes_where(@name@_lanes_above(b, a), a, b))
#endif
#endif

@if magnitude@
@NAME@_INLINE @name@_lanes @name@_lanes_magnitude(@name@_lanes x) {
    return (@name@_lanes)((@name@_bits)x & (UINT64_MAX >> 1));
}

@end magnitude@
@if floor@
@NAME@_INLINE @name@_lanes @name@_lanes_floor(@name@_lanes x) {
    for (int lane = 0; lane < @NAME@_LANES; lane++) x[lane] = @name@_floor(x[lane]);
    return x;
}

@end floor@
@if as_exponent@
@NAME@_INLINE @name@_lanes @name@_lanes_as_exponent(@name@_lanes x) {
    return (@name@_lanes)((@name@_bits)x << 52);
}

@end as_exponent@
@if exponent_of@
/* The exponent goes into the lowest bits of 2 to the 52nd, which is then taken off again. */
@NAME@_INLINE @name@_lanes @name@_lanes_exponent_of(@name@_lanes x) {
    @name@_lanes shift = @name@_lanes_of(4503599627370496.0);
    return (@name@_lanes)((@name@_bits)x >> 52 | (@name@_bits)shift) - shift - 1023.0;
}

@end exponent_of@
@lanes_helpers@
/* The same cycle, with an agent in each lane. */
static inline void @name@_lanes_cycle(
    @name@_lanes *__restrict state, const @name@_lanes *__restrict inputs,
    @name@_lanes *__restrict selected) {
    @NAME@_EXACT
    (void)inputs;
    @lanes_cycle@
}

/* Steps `count` agents of one block. Any other lanes repeat the first one's inputs. */
@NAME@_INLINE void @name@_block(
    double *state, size_t count, const double *inputs, unsigned char *selected) {
    @name@_lanes given[@NAME@_INPUTS], chosen[@NAME@_MODULES];
    const double *row[@NAME@_LANES];
    for (size_t lane = 0; lane < @NAME@_LANES; lane++) {
        row[lane] = inputs + (lane < count ? lane : 0) * @NAME@_INPUTS;
    }
    for (int i = 0; i < @NAME@_INPUTS; i++) {
        @name@_lanes column = {
            row[0][i], row[1][i],
#if @NAME@_LANES > 2
            row[2][i], row[3][i],
#endif
#if @NAME@_LANES > 4
            row[4][i], row[5][i], row[6][i], row[7][i],
#endif
        };
        given[i] = column;
    }
    @name@_lanes_cycle((@name@_lanes *)state, given, chosen);
    /* Bit 61 tells 1.0 from 0.0. Eight modules make the eight bytes of one agent's word. */
    for (int first = 0; first < @NAME@_MODULES; first += 8) {
        int width = @NAME@_MODULES - first < 8 ? @NAME@_MODULES % 8 : 8;
        @name@_bits words = {0};
        for (int byte = 0; byte < width; byte++) {
            words |= (@name@_bits)chosen[first + byte] >> 61 << 8 * byte;
        }
        for (size_t lane = 0; lane < count; lane++) {
            uint64_t word = words[lane];
            unsigned char *place = selected + lane * @NAME@_MODULES + first;
            if (width == 8) @NAME@_COPY(place, &word, 8);
            else @NAME@_COPY(place, &word, @NAME@_MODULES % 8);
        }
    }
}

/* How many whole rows at the start are sure to be sound. */
static inline size_t @name@_sound_rows(const double *inputs, size_t agents) {
    size_t place = 0, column = 0;
    @name@_mask none = @name@_lanes_above(@name@_lanes_of(0), @name@_lanes_of(0));
    @name@_mask sound = (@name@_mask)~none;
    for (; place + @NAME@_LANES <= agents * @NAME@_INPUTS; place += @NAME@_LANES) {
        @name@_lanes values = *(const @name@_lanes *)(inputs + place);
        sound &= @name@_lanes_at_least(values, *(const @name@_lanes *)(@name@_least + column)) &
            @name@_lanes_at_least(*(const @name@_lanes *)(@name@_greatest + column), values);
        column += @NAME@_LANES % @NAME@_INPUTS;
        column -= column >= @NAME@_INPUTS ? @NAME@_INPUTS : 0;
    }
    return @name@_lanes_any((@name@_mask)~sound) ? 0 : place / @NAME@_INPUTS;
}
#endif

@end has_lanes@
#ifndef @NAME@_LANES
#define @NAME@_LANES 1
#endif

static inline void @name@_reset(@name@_mind *mind) {
    unsigned char *bytes = (unsigned char *)&mind->work;
    for (size_t place = 0; place < sizeof *mind - offsetof(@name@_mind, work); place++) {
        bytes[place] = 0;
    }
    @name@_start(mind->state, 1);
}

static inline void @name@_defaults(double *inputs) {
    static const double defaults[] = {
        @defaults@
    };
    for (int input = 0; input < @NAME@_INPUTS; input++) inputs[input] = defaults[input];
}

static inline int @name@_step(@name@_mind *mind, const double *inputs, unsigned char *selected) {
    int bad = @name@_check(inputs);
    if (!bad) @name@_cycle(mind->state, &mind->work, inputs, selected);
    return bad;
}

static inline int @name@_report(@name@_mind *mind, int module, int worked) {
    return @name@_learn(mind->state, module, worked != 0);
}

static inline double @name@_activation(const @name@_mind *mind, int module) {
    const double *state = mind->state;
    if (module < 0 || module >= @NAME@_MODULES) return 0.0;
    (void)state;
    @activation@
}

static inline const char *@name@_input_name(int input) {
    static const char *const names[] = {
        @input_names@
    };
    return input >= 0 && input < @NAME@_INPUTS ? names[input] : NULL;
}

static inline const char *@name@_module_name(int module) {
    static const char *const names[] = {
        @module_names@
    };
    return module >= 0 && module < @NAME@_MODULES ? names[module] : NULL;
}

/* A crowd starts with this. Then come blocks of agents, whose numbers are interleaved. They begin on
 * a cache line, unless the crowd has been moved since it was reset. */
typedef struct @name@_head {
    @name@_work work;
    double first; /* how many doubles come before the first block */
} @name@_head;

static inline size_t @name@_place(const void *crowd, size_t agent) {
    size_t first = (size_t)((const @name@_head *)crowd)->first;
    /* Written with a remainder, this is miscompiled by clang 14. */
    return first + agent + agent / @NAME@_LANES * (@NAME@_LANES * (@NAME@_STATE - 1));
}

static inline size_t @name@_crowd_size(size_t agents) {
    if (agents > SIZE_MAX / 2 / sizeof(double) / @NAME@_STATE) return 0;
    agents = (agents + @NAME@_LANES - 1) / @NAME@_LANES * @NAME@_LANES;
    return sizeof(@name@_head) + 64 + sizeof(double) * @NAME@_STATE * agents;
}

static inline void @name@_crowd_reset(void *crowd, size_t agents) {
    size_t gap = (size_t)(0 - ((uintptr_t)crowd + sizeof(@name@_head))) % 64;
    for (size_t place = 0; place < sizeof(@name@_head); place++) ((unsigned char *)crowd)[place] = 0;
    ((@name@_head *)crowd)->first = (double)((sizeof(@name@_head) + gap) / sizeof(double));
    for (size_t agent = 0; agent < agents || agent % @NAME@_LANES; agent++) {
        @name@_start((double *)crowd + @name@_place(crowd, agent), @NAME@_LANES);
    }
}

static inline int @name@_crowd_step(
    void *crowd, size_t agents, const double *inputs, unsigned char *selected) {
    size_t agent = 0;
#if @NAME@_LANES > 1
    agent = @name@_sound_rows(inputs, agents);
#endif
    for (; agent < agents; agent++) {
        int bad = @name@_check(inputs + agent * @NAME@_INPUTS);
        if (bad) return bad;
    }
    for (agent = 0; agent < agents; agent += @NAME@_LANES) {
        double *state = (double *)crowd + @name@_place(crowd, agent);
        const double *row = inputs + agent * @NAME@_INPUTS;
        unsigned char *chosen = selected + agent * @NAME@_MODULES;
#if @NAME@_LANES > 1
        size_t left = agents - agent;
        @name@_block(state, left < @NAME@_LANES ? left : @NAME@_LANES, row, chosen);
#else
        @name@_cycle(state, &((@name@_head *)crowd)->work, row, chosen);
#endif
    }
    return 0;
}

static inline void @name@_crowd_get(const void *crowd, size_t agent, @name@_mind *mind) {
    const double *state = (const double *)crowd + @name@_place(crowd, agent);
    @name@_reset(mind);
    for (size_t place = 0; place < @NAME@_STATE; place++) {
        mind->state[place] = state[place * @NAME@_LANES];
    }
}

static inline void @name@_crowd_set(void *crowd, size_t agent, const @name@_mind *mind) {
    double *state = (double *)crowd + @name@_place(crowd, agent);
    for (size_t place = 0; place < @NAME@_STATE; place++) {
        state[place * @NAME@_LANES] = mind->state[place];
    }
}

static inline int @name@_crowd_report(void *crowd, size_t agent, int module, int worked) {
#if @NAME@_LANES > 1
    @name@_mind mind;
    @name@_crowd_get(crowd, agent, &mind);
    int bad = @name@_report(&mind, module, worked);
    @name@_crowd_set(crowd, agent, &mind);
    return bad;
#else
    return @name@_learn((double *)crowd + @name@_place(crowd, agent), module, worked != 0);
#endif
}

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC pop_options
#elif defined(_MSC_VER) && !defined(__clang__)
#pragma float_control(pop)
#endif
#endif
