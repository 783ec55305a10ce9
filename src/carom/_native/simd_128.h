/* The passes of simd.h in 128-bit vectors. simd_neon.h or simd_wasm.h supplies the operations that C has no sign for. */

/* GCC and Clang give these types the arithmetic operators, and their comparisons give masks. */
typedef double carom_f64 __attribute__((vector_size(16)));
typedef int64_t carom_i64 __attribute__((vector_size(16)));
typedef uint64_t carom_u64 __attribute__((vector_size(16)));
typedef uint32_t carom_u32 __attribute__((vector_size(16)));
typedef uint32_t carom_unaligned __attribute__((vector_size(16), aligned(1), may_alias));

#define CAROM_VECTOR static __attribute__((unused))
#define carom_first_bit(bits) __builtin_ctz(bits)
#define carom_words(address) ((carom_u32)*(const carom_unaligned*)(address))
#define carom_load(address) ((carom_f64)carom_words(address))
#define carom_store(address, v) (*(carom_unaligned*)(address) = (carom_u32)(v))
#define carom_twice(number) ((carom_f64){number, number})
#define carom_four_times(word) ((carom_u32){word, word, word, word})

CAROM_VECTOR Py_ssize_t carom_in_range_vector(const double* values, Py_ssize_t k, Py_ssize_t end, double limit) {
    for (; k + 4 <= end; k += 4) {
        carom_f64 a = carom_abs(carom_load(values + k)), b = carom_abs(carom_load(values + k + 2));
        if (!carom_all((a <= limit) & (b <= limit))) break;
    }
    return k;
}

/* The steps of trig.rotation_of. */
CAROM_VECTOR Py_ssize_t carom_rotations_vector(const double* angles, Py_ssize_t k, Py_ssize_t end, double* out) {
    for (; k + 2 <= end; k += 2, out += 4) {
        carom_f64 angle = carom_load(angles + k), size = carom_abs(angle), noise = size * 2.220446049250313e-16;
        if (carom_any(size > 1e6)) break;
        carom_f64 shifted = angle * 0.6366197723675814 + 6755399441055744.0, quarters = shifted - 6755399441055744.0;
        carom_f64 x = (angle - quarters * 1.5707963267341256) - quarters * 6.077100506506192e-11;
        x = carom_pick(carom_abs(x) <= noise, carom_twice(0.0), x);
        carom_f64 z = x * x;

        carom_f64 s = -1.0 / 1307674368000.0 + z * (1.0 / 355687428096000.0);
        s = -1.0 / 39916800.0 + z * (1.0 / 6227020800.0 + z * s);
        s = -1.0 / 5040.0 + z * (1.0 / 362880.0 + z * s);
        s = x + x * z * (-1.0 / 6.0 + z * (1.0 / 120.0 + z * s));
        carom_f64 c = -1.0 / 87178291200.0 + z * (1.0 / 20922789888000.0);
        c = -1.0 / 3628800.0 + z * (1.0 / 479001600.0 + z * c);
        c = -1.0 / 720.0 + z * (1.0 / 40320.0 + z * c);
        c = 1.0 + z * (-0.5 + z * (1.0 / 24.0 + z * c));

        carom_i64 diagonal = (carom_i64)(carom_abs(carom_abs(x) - 0.7853981633974483) <= noise);
        carom_f64 root = carom_twice(0.7071067811865476);
        c = carom_pick(diagonal, root, c);
        s = carom_pick(diagonal, carom_pick(x > 0.0, root, -root), s);

        carom_i64 odd = (carom_i64)((carom_u64)shifted << 63) >> 63, back = (carom_i64)((carom_u64)shifted << 62) >> 63;
        carom_f64 cosine = carom_pick(odd, 0.0 - s, c), sine = carom_pick(odd, c, s);
        cosine = carom_pick(back, 0.0 - cosine, cosine), sine = carom_pick(back, 0.0 - sine, sine);
        carom_store(out, carom_low64(cosine, sine));
        carom_store(out + 2, carom_high64(cosine, sine));
    }
    return k;
}

/* One box in steps of the grid, as four whole numbers. */
CAROM_VECTOR inline carom_u32 carom_steps(const double* boxes, uint32_t key, double scale) {
    const double* box = boxes + 4 * (size_t)(key & 0xFFFFFF);
    carom_f64 low = carom_max(carom_min(carom_load(box) * scale, carom_twice(1e15)), carom_twice(-1e15));
    carom_f64 high = carom_max(carom_min(carom_load(box + 2) * scale, carom_twice(1e15)), carom_twice(-1e15));
    high = carom_min(high, low + 30000.0);
    return carom_even32(low + 6755399441055744.0, high + 6755399441055744.0);
}

/* The steps of passes.locate. */
CAROM_VECTOR Py_ssize_t carom_locate_vector(const double* boxes, const uint32_t* keys, Py_ssize_t k, Py_ssize_t end,
                                            double scale, uint32_t stride, uint32_t mask, uint64_t* entries,
                                            uint32_t* spans) {
    const carom_u32 last = carom_four_times(127);
    for (; k + 4 <= end; k += 4, entries += 4, spans += 4) {
        carom_u32 a = carom_steps(boxes, keys[k], scale), b = carom_steps(boxes, keys[k + 1], scale);
        carom_u32 c = carom_steps(boxes, keys[k + 2], scale), d = carom_steps(boxes, keys[k + 3], scale);
        carom_u32 low_ab = carom_low32(a, b), high_ab = carom_high32(a, b);
        carom_u32 low_cd = carom_low32(c, d), high_cd = carom_high32(c, d);
        carom_u32 x = carom_low64(low_ab, low_cd), y = carom_high64(low_ab, low_cd);
        carom_u32 far_x = carom_low64(high_ab, high_cd) - (x & ~last);
        carom_u32 far_y = carom_high64(high_ab, high_cd) - (y & ~last);
        carom_u32 code = (x & last) | (y & last) << 8;
        code |= carom_excess16(last, far_x) << 16 | carom_excess16(last, far_y) << 24;
        carom_u32 bucket = ((y >> 7) * stride + (x >> 7)) & mask;
        carom_store(entries, carom_low32(code, bucket));
        carom_store(entries + 2, carom_high32(code, bucket));
        carom_store(spans, far_x | far_y << 16);
    }
    return k;
}

/* A mask for each of four codes that overlaps the probe, and is not reported from another cell. */
#define carom_four(at) (carom_excess8(carom_words(code + at) & kept, limit) == 0)
#define carom_sixteen(at) carom_bits(carom_four(at), carom_four(at + 4), carom_four(at + 8), carom_four(at + 12))

/* A bit for each such code among the `left` after this one, of which there are 1 to 32. */
CAROM_VECTOR inline uint32_t carom_overlapping(const uint32_t* code, uint32_t left) {
    const carom_u32 kept = carom_four_times(*code | 0x7F7F7F7F);
    const carom_u32 limit = carom_four_times(~(*code >> 16 | *code << 16) & 0x7F7F7F7F);
    uint32_t bits = carom_sixteen(1);
    if (left > 16) bits |= carom_sixteen(17) << 16;
    return bits & (0xFFFFFFFFu >> (32 - left));
}
