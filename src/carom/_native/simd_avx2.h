/* The passes of simd.h in AVX2, which is chosen at run time. */
#include <immintrin.h>

#ifdef _MSC_VER
#include <intrin.h>
#define CAROM_VECTOR static
#define carom_first_bit(bits) _tzcnt_u32(bits)
static int carom_processor_has_vectors(void) {
    int info[4];
    __cpuid(info, 1);
    if ((info[2] & 0x18000000) != 0x18000000 || (_xgetbv(0) & 6) != 6) return 0;
    __cpuidex(info, 7, 0);
    return (info[1] & 0x128) == 0x128;
}
#else
#define CAROM_VECTOR static __attribute__((target("avx2,bmi,bmi2"), unused))
#define carom_first_bit(bits) __builtin_ctz(bits)
#define carom_processor_has_vectors() (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
#endif

#define CAROM_PD _mm256_set1_pd
#define CAROM_I32 _mm256_set1_epi32
#define CAROM_PS(value) _mm256_set1_ps((float)(value))
#define carom_dot(ax, ay, bx, by) _mm256_add_ps(_mm256_mul_ps(ax, bx), _mm256_mul_ps(ay, by))
#define carom_cross(ax, ay, bx, by) _mm256_sub_ps(_mm256_mul_ps(ax, by), _mm256_mul_ps(ay, bx))
#define carom_any(values, test, limit) (_mm256_movemask_ps(_mm256_cmp_ps(values, CAROM_PS(limit), test)) != 0)
#define carom_abs(v) _mm256_andnot_pd(CAROM_PD(-0.0), v)
#define carom_term(constant, z, rest) _mm256_add_pd(CAROM_PD(constant), _mm256_mul_pd(z, rest))

CAROM_VECTOR Py_ssize_t carom_in_range_vector(const double* values, Py_ssize_t k, Py_ssize_t end, double limit) {
    for (; k + 8 <= end; k += 8) {
        __m256d a = _mm256_cmp_pd(carom_abs(_mm256_loadu_pd(values + k)), CAROM_PD(limit), _CMP_LE_OQ);
        __m256d b = _mm256_cmp_pd(carom_abs(_mm256_loadu_pd(values + k + 4)), CAROM_PD(limit), _CMP_LE_OQ);
        if (_mm256_movemask_pd(_mm256_and_pd(a, b)) != 15) break;
    }
    return k;
}

/* The steps of trig.rotation_of. */
CAROM_VECTOR Py_ssize_t carom_rotations_vector(const double* angles, Py_ssize_t k, Py_ssize_t end, double* out) {
    const __m256d round = CAROM_PD(6755399441055744.0), zero = _mm256_setzero_pd();
    for (; k + 4 <= end; k += 4, out += 8) {
        __m256d angle = _mm256_loadu_pd(angles + k), size = carom_abs(angle);
        if (_mm256_movemask_pd(_mm256_cmp_pd(size, CAROM_PD(1e6), _CMP_GT_OQ))) break;
        __m256d shifted = _mm256_add_pd(_mm256_mul_pd(angle, CAROM_PD(0.6366197723675814)), round);
        __m256d quarters = _mm256_sub_pd(shifted, round);
        __m256d x = _mm256_sub_pd(angle, _mm256_mul_pd(quarters, CAROM_PD(1.5707963267341256)));
        x = _mm256_sub_pd(x, _mm256_mul_pd(quarters, CAROM_PD(6.077100506506192e-11)));
        __m256d noise = _mm256_mul_pd(size, CAROM_PD(2.220446049250313e-16));
        x = _mm256_andnot_pd(_mm256_cmp_pd(carom_abs(x), noise, _CMP_LE_OQ), x);
        __m256d z = _mm256_mul_pd(x, x);

        __m256d s = carom_term(-1.0 / 1307674368000.0, z, CAROM_PD(1.0 / 355687428096000.0));
        s = carom_term(-1.0 / 39916800.0, z, carom_term(1.0 / 6227020800.0, z, s));
        s = carom_term(-1.0 / 5040.0, z, carom_term(1.0 / 362880.0, z, s));
        s = carom_term(-1.0 / 6.0, z, carom_term(1.0 / 120.0, z, s));
        s = _mm256_add_pd(x, _mm256_mul_pd(_mm256_mul_pd(x, z), s));
        __m256d c = carom_term(-1.0 / 87178291200.0, z, CAROM_PD(1.0 / 20922789888000.0));
        c = carom_term(-1.0 / 3628800.0, z, carom_term(1.0 / 479001600.0, z, c));
        c = carom_term(-1.0 / 720.0, z, carom_term(1.0 / 40320.0, z, c));
        c = carom_term(1.0, z, carom_term(-0.5, z, carom_term(1.0 / 24.0, z, c)));

        __m256d off = carom_abs(_mm256_sub_pd(carom_abs(x), CAROM_PD(0.7853981633974483)));
        __m256d diagonal = _mm256_cmp_pd(off, noise, _CMP_LE_OQ), root = CAROM_PD(0.7071067811865476);
        c = _mm256_blendv_pd(c, root, diagonal);
        s = _mm256_blendv_pd(s, _mm256_or_pd(root, _mm256_and_pd(x, CAROM_PD(-0.0))), diagonal);

        __m256d odd = _mm256_castsi256_pd(_mm256_slli_epi64(_mm256_castpd_si256(shifted), 63));
        __m256d back = _mm256_castsi256_pd(_mm256_slli_epi64(_mm256_castpd_si256(shifted), 62));
        __m256d cosine = _mm256_blendv_pd(c, _mm256_sub_pd(zero, s), odd), sine = _mm256_blendv_pd(s, c, odd);
        cosine = _mm256_blendv_pd(cosine, _mm256_sub_pd(zero, cosine), back);
        sine = _mm256_blendv_pd(sine, _mm256_sub_pd(zero, sine), back);
        __m256d even_pairs = _mm256_unpacklo_pd(cosine, sine), odd_pairs = _mm256_unpackhi_pd(cosine, sine);
        _mm256_storeu_pd(out, _mm256_permute2f128_pd(even_pairs, odd_pairs, 0x20));
        _mm256_storeu_pd(out + 4, _mm256_permute2f128_pd(even_pairs, odd_pairs, 0x31));
    }
    return k;
}

/* One box in steps of the grid: the low half of each lane holds a side. */
CAROM_VECTOR inline __m256 carom_steps(const double* boxes, uint32_t key, __m256d scale) {
    __m256d box = _mm256_mul_pd(_mm256_loadu_pd(boxes + 4 * (size_t)(key & 0xFFFFFF)), scale);
    box = _mm256_max_pd(_mm256_min_pd(box, CAROM_PD(1e15)), CAROM_PD(-1e15));
    box = _mm256_min_pd(box, _mm256_add_pd(_mm256_permute2f128_pd(box, box, 0), CAROM_PD(30000.0)));
    return _mm256_castpd_ps(_mm256_add_pd(box, CAROM_PD(6755399441055744.0)));
}

/* The steps of passes.locate. */
CAROM_VECTOR Py_ssize_t carom_locate_vector(const double* boxes, const uint32_t* keys, Py_ssize_t k, Py_ssize_t end,
                                        double steps, uint32_t stride, uint32_t mask, uint64_t* entries,
                                        uint32_t* spans) {
    const __m256d scale = CAROM_PD(steps);
    const __m256i last = CAROM_I32(127);
    for (; k + 8 <= end; k += 8, entries += 8, spans += 8) {
#define carom_two(a, b) _mm256_shuffle_ps(carom_steps(boxes, keys[k + a], scale), \
                                          carom_steps(boxes, keys[k + b], scale), 0x88)
        __m256 p0 = carom_two(0, 1), p1 = carom_two(2, 3), p2 = carom_two(4, 5), p3 = carom_two(6, 7);
        __m256i xa = _mm256_castps_si256(_mm256_shuffle_ps(p0, p1, 0x88));
        __m256i ya = _mm256_castps_si256(_mm256_shuffle_ps(p0, p1, 0xDD));
        __m256i xb = _mm256_castps_si256(_mm256_shuffle_ps(p2, p3, 0x88));
        __m256i yb = _mm256_castps_si256(_mm256_shuffle_ps(p2, p3, 0xDD));
        __m256i x0 = _mm256_permute2x128_si256(xa, xb, 0x20), x1 = _mm256_permute2x128_si256(xa, xb, 0x31);
        __m256i y0 = _mm256_permute2x128_si256(ya, yb, 0x20), y1 = _mm256_permute2x128_si256(ya, yb, 0x31);
        __m256i far_x = _mm256_sub_epi32(x1, _mm256_andnot_si256(last, x0));
        __m256i far_y = _mm256_sub_epi32(y1, _mm256_andnot_si256(last, y0));
        __m256i span = _mm256_or_si256(far_x, _mm256_slli_epi32(far_y, 16));
        __m256i code = _mm256_or_si256(_mm256_and_si256(x0, last), _mm256_slli_epi32(_mm256_and_si256(y0, last), 8));
        code = _mm256_or_si256(code, _mm256_slli_epi32(_mm256_subs_epu16(last, far_x), 16));
        code = _mm256_or_si256(code, _mm256_slli_epi32(_mm256_subs_epu16(last, far_y), 24));
        __m256i bucket = _mm256_mullo_epi32(_mm256_srli_epi32(y0, 7), CAROM_I32((int)stride));
        bucket = _mm256_and_si256(_mm256_add_epi32(bucket, _mm256_srli_epi32(x0, 7)), CAROM_I32((int)mask));
        __m256i low = _mm256_unpacklo_epi32(code, bucket), high = _mm256_unpackhi_epi32(code, bucket);
        _mm256_storeu_si256((__m256i*)entries, _mm256_permute2x128_si256(low, high, 0x20));
        _mm256_storeu_si256((__m256i*)(entries + 4), _mm256_permute2x128_si256(low, high, 0x31));
        _mm256_storeu_si256((__m256i*)spans, span);
    }
    return k;
}

/* A bit for each of eight codes that overlaps the probe, and is not reported from another cell. */
CAROM_VECTOR inline uint32_t carom_eight(const uint32_t* codes, __m256i kept, __m256i limit) {
    __m256i over = _mm256_subs_epu8(_mm256_and_si256(_mm256_loadu_si256((const __m256i*)codes), kept), limit);
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(over, _mm256_setzero_si256())));
}

/* Those bits for the `left` codes after this one, of which there are at most 32. */
CAROM_VECTOR inline uint32_t carom_overlapping(const uint32_t* code, uint32_t left) {
    const __m256i sides = CAROM_I32(0x7F7F7F7F), swap = CAROM_I32(0x01000302);
    /* A flag that both have is kept, and so makes its byte too large. */
    __m256i own = CAROM_I32((int)*code), kept = _mm256_or_si256(own, sides);
    __m256i limit = _mm256_andnot_si256(_mm256_shuffle_epi8(own, swap), sides);
    uint32_t bits = carom_eight(code + 1, kept, limit) | carom_eight(code + 9, kept, limit) << 8;
    if (left > 16) bits |= carom_eight(code + 17, kept, limit) << 16 | carom_eight(code + 25, kept, limit) << 24;
    return _bzhi_u32(bits, left);
}

/* Up to eight corners of a core, one in each lane, with the normal and the length of the edge that ends there. */
typedef struct {
    __m256 x, y, normal_x, normal_y, length;
} carom_core;

/* An arc is five doubles: its point, its normal and its radius. Spare lanes repeat the last corner. */
CAROM_VECTOR inline carom_core carom_load_core(const double* arcs, int count) {
    const int last = count - 1;
#define carom_arc(k) _mm256_cvtpd_ps(_mm256_loadu_pd(arcs + 5 * (k < last ? k : last)))
#define carom_arcs(k) _mm256_insertf128_ps(_mm256_castps128_ps256(carom_arc(k)), carom_arc(k + 4), 1)
    __m256 a = carom_arcs(0), b = carom_arcs(1), c = carom_arcs(2), d = carom_arcs(3);
    __m256 points = _mm256_unpacklo_ps(a, b), more_points = _mm256_unpacklo_ps(c, d);
    __m256 normals = _mm256_unpackhi_ps(a, b), more_normals = _mm256_unpackhi_ps(c, d);
    __m256i before = _mm256_min_epi32(_mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6), CAROM_I32(last));
    carom_core core;
    core.x = _mm256_shuffle_ps(points, more_points, 0x44);
    core.y = _mm256_shuffle_ps(points, more_points, 0xEE);
    core.normal_x = _mm256_shuffle_ps(normals, more_normals, 0x44);
    core.normal_y = _mm256_shuffle_ps(normals, more_normals, 0xEE);
    core.length = carom_cross(core.normal_x, core.normal_y,
                              _mm256_sub_ps(core.x, _mm256_permutevar8x32_ps(core.x, before)),
                              _mm256_sub_ps(core.y, _mm256_permutevar8x32_ps(core.y, before)));
    return core;
}

/* Returns how far the corners of `other`, in this pose, lie beyond each edge of a core. Lowers `squared` to the
   squared distance from each edge to the nearest of them. */
CAROM_VECTOR inline __m256 carom_beyond(const carom_core* core, const carom_core* other, int corners, double cosine,
                                        double sine, double shift_x, double shift_y, __m256* squared) {
    const __m256 c = CAROM_PS(cosine), s = CAROM_PS(sine), minus_s = CAROM_PS(-sine), zero = _mm256_setzero_ps();
    __m256 deepest = CAROM_PS(-1e30);
    float x[8], y[8];
    _mm256_storeu_ps(x, _mm256_add_ps(carom_dot(c, minus_s, other->x, other->y), CAROM_PS(shift_x)));
    _mm256_storeu_ps(y, _mm256_add_ps(carom_dot(s, c, other->x, other->y), CAROM_PS(shift_y)));
    for (int k = 0; k < corners; k++) {
        __m256 dx = _mm256_sub_ps(core->x, CAROM_PS(x[k])), dy = _mm256_sub_ps(core->y, CAROM_PS(y[k]));
        __m256 depth = carom_dot(core->normal_x, core->normal_y, dx, dy);
        __m256 along = carom_cross(core->normal_x, core->normal_y, dx, dy);
        __m256 aside = _mm256_sub_ps(along, _mm256_min_ps(_mm256_max_ps(along, zero), core->length));
        deepest = _mm256_max_ps(deepest, depth);
        *squared = _mm256_min_ps(*squared, carom_dot(depth, aside, depth, aside));
    }
    return _mm256_sub_ps(zero, deepest);
}

/* See simd.cores_meet. It works in single precision, so it answers only well clear of touching. */
CAROM_VECTOR int carom_cores_meet_vector(const double* mine, int m, const double* theirs, int n, int corners, double cosine,
                                         double sine, double x, double y, double radius, double margin) {
    const carom_core a = carom_load_core(mine, m), b = carom_load_core(theirs, n);
    const double inner = radius > margin ? radius - margin : 0, outer = radius + margin;
    __m256 squared = CAROM_PS(1e30);
    __m256 gaps = carom_beyond(&b, &a, corners, cosine, sine, x, y, &squared);
    gaps = _mm256_max_ps(gaps, carom_beyond(&a, &b, corners, cosine, -sine, -(x * cosine + y * sine),
                                            x * sine - y * cosine, &squared));
    int meet = !carom_any(gaps, _CMP_GE_OQ, -margin) | carom_any(squared, _CMP_LT_OQ, inner * inner);
    int apart = carom_any(gaps, _CMP_GT_OQ, margin) & !carom_any(squared, _CMP_LE_OQ, outer * outer);
    return meet - !(meet | apart);
}
