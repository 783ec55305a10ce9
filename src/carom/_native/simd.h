/* Vector versions of the passes listed in simd.py. Each gives the same bits as the plain loop beside its caller.
   On other processors they do nothing, and that loop does all the work. */
#ifndef CAROM_SIMD_H
#define CAROM_SIMD_H

#include <stdint.h>
#include <stdlib.h>

#if defined(__x86_64__) && defined(__GNUC__) || defined(_M_X64) && !defined(_M_ARM64EC) && !defined(__clang__)
#include "simd_avx2.h"
#elif defined(__AARCH64EL__) && defined(__GNUC__)
#include "simd_neon.h"
#elif defined(__wasm_simd128__)
#include "simd_wasm.h"
#endif

#if defined(CAROM_VECTOR) && !defined(__wasm__)
/* CAROM_VECTORS=0 turns them off, so that tests and benchmarks can compare the two. */
static inline int carom_has_vectors(void) {
    static int known = -1;
    if (known < 0) {
        const char* setting = getenv("CAROM_VECTORS");
        known = carom_processor_has_vectors() && !(setting && setting[0] == '0');
    }
    return known;
}

#define carom_cores_meet(mine, m, theirs, n, ...) \
    (carom_has_vectors() ? carom_cores_meet_vector((const double*)(mine), m, (const double*)(theirs), n, __VA_ARGS__) : -1)
#else
#define carom_cores_meet(...) (-1)
#endif

#ifdef CAROM_VECTOR
/* The steps of passes.match. `codes` has 32 spare entries at its end. Hits are queued in `out` as (entry, bits of the
   entries after it), and then turned into pairs in place, so that neither loop has a branch that depends on a hit. */
CAROM_VECTOR Py_ssize_t carom_match_vector(const uint32_t* codes, const uint32_t* keys, const uint32_t* starts,
                                           Py_ssize_t bucket, Py_ssize_t end, uint64_t* out, Py_ssize_t room,
                                           Py_ssize_t* written) {
    Py_ssize_t count = 0, k;
    for (room -= 1; bucket < end; bucket++) {
        uint32_t at = starts[bucket], stop = starts[bucket + 1], size = stop - at;
        if (size < 2) continue;
        if (size > 33 || (room -= size * (size - 1) / 2) < 0) break;
        for (; at + 1 < stop; at++) {
            uint32_t bits = carom_overlapping(codes + at, stop - at - 1);
            out[count] = (uint64_t)at << 32 | bits;
            count += bits != 0;
        }
    }
    for (k = 0; k < count; k++) {
        uint64_t hit = out[k];
        uint32_t at = (uint32_t)(hit >> 32), bits = (uint32_t)hit;
        out[count] = hit & (hit - 1);
        count += (bits & (bits - 1)) != 0;
        out[k] = (uint64_t)keys[at] << 32 | keys[at + 1 + carom_first_bit(bits)];
    }
    *written = count;
    return bucket;
}

#define carom_either(start, call) (carom_has_vectors() ? call : (start))
#else
#define carom_has_vectors() 0
#define carom_either(start, call) (start)
#endif

#define carom_in_range(values, start, end, limit) carom_either(start, carom_in_range_vector(values, start, end, limit))
#define carom_rotations(angles, start, end, out) \
    carom_either(start, carom_rotations_vector(angles, start, end, (double*)(out)))
#define carom_locate(boxes, keys, start, end, scale, stride, mask, entries, spans) \
    carom_either(start, carom_locate_vector((const double*)(boxes), keys, start, end, scale, stride, mask, \
                                            entries, spans))
#define carom_match(codes, keys, starts, start, end, out, room, written) \
    carom_either(start, carom_match_vector(codes, keys, starts, start, end, out, room, written))

#endif
