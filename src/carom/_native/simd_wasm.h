/* The passes of simd.h in WebAssembly's 128-bit vectors. */
#include <wasm_simd128.h>

#define CAROM_VECTOR static __attribute__((unused))
#define carom_has_vectors() 1
#define carom_first_bit(bits) __builtin_ctz(bits)

/* Clang gives this type the arithmetic operators, and its comparisons give masks. */
typedef double carom_f64 __attribute__((vector_size(16)));
#define carom_load(address) ((carom_f64)wasm_v128_load(address))
#define carom_all(number) ((carom_f64)wasm_f64x2_splat(number))
#define carom_abs(v) ((carom_f64)wasm_f64x2_abs((v128_t)(v)))
#define carom_min(a, b) ((carom_f64)wasm_f64x2_pmin((v128_t)(a), (v128_t)(b)))
#define carom_max(a, b) ((carom_f64)wasm_f64x2_pmax((v128_t)(a), (v128_t)(b)))
#define carom_pick(mask, yes, no) ((carom_f64)wasm_v128_bitselect((v128_t)(yes), (v128_t)(no), (v128_t)(mask)))

CAROM_VECTOR Py_ssize_t carom_in_range_vector(const double* values, Py_ssize_t k, Py_ssize_t end, double limit) {
    for (; k + 4 <= end; k += 4) {
        carom_f64 a = carom_abs(carom_load(values + k)), b = carom_abs(carom_load(values + k + 2));
        if (!wasm_i64x2_all_true((v128_t)((a <= limit) & (b <= limit)))) break;
    }
    return k;
}

/* The steps of trig.rotation_of. */
CAROM_VECTOR Py_ssize_t carom_rotations_vector(const double* angles, Py_ssize_t k, Py_ssize_t end, double* out) {
    for (; k + 2 <= end; k += 2, out += 4) {
        carom_f64 angle = carom_load(angles + k), size = carom_abs(angle), noise = size * 2.220446049250313e-16;
        if (wasm_v128_any_true((v128_t)(size > 1e6))) break;
        carom_f64 shifted = angle * 0.6366197723675814 + 6755399441055744.0, quarters = shifted - 6755399441055744.0;
        carom_f64 x = (angle - quarters * 1.5707963267341256) - quarters * 6.077100506506192e-11;
        x = carom_pick(carom_abs(x) <= noise, carom_all(0.0), x);
        carom_f64 z = x * x;

        carom_f64 s = -1.0 / 1307674368000.0 + z * (1.0 / 355687428096000.0);
        s = -1.0 / 39916800.0 + z * (1.0 / 6227020800.0 + z * s);
        s = -1.0 / 5040.0 + z * (1.0 / 362880.0 + z * s);
        s = x + x * z * (-1.0 / 6.0 + z * (1.0 / 120.0 + z * s));
        carom_f64 c = -1.0 / 87178291200.0 + z * (1.0 / 20922789888000.0);
        c = -1.0 / 3628800.0 + z * (1.0 / 479001600.0 + z * c);
        c = -1.0 / 720.0 + z * (1.0 / 40320.0 + z * c);
        c = 1.0 + z * (-0.5 + z * (1.0 / 24.0 + z * c));

        v128_t diagonal = (v128_t)(carom_abs(carom_abs(x) - 0.7853981633974483) <= noise);
        carom_f64 root = carom_all(0.7071067811865476);
        c = carom_pick(diagonal, root, c);
        s = carom_pick(diagonal, carom_pick(x > 0.0, root, -root), s);

        v128_t odd = wasm_i64x2_shr(wasm_i64x2_shl((v128_t)shifted, 63), 63);
        v128_t back = wasm_i64x2_shr(wasm_i64x2_shl((v128_t)shifted, 62), 63);
        carom_f64 cosine = carom_pick(odd, 0.0 - s, c), sine = carom_pick(odd, c, s);
        cosine = carom_pick(back, 0.0 - cosine, cosine), sine = carom_pick(back, 0.0 - sine, sine);
        wasm_v128_store(out, wasm_i64x2_shuffle((v128_t)cosine, (v128_t)sine, 0, 2));
        wasm_v128_store(out + 2, wasm_i64x2_shuffle((v128_t)cosine, (v128_t)sine, 1, 3));
    }
    return k;
}

/* One box in steps of the grid, as four whole numbers. */
CAROM_VECTOR inline v128_t carom_steps(const double* boxes, uint32_t key, double scale) {
    const double* box = boxes + 4 * (size_t)(key & 0xFFFFFF);
    carom_f64 low = carom_max(carom_min(carom_load(box) * scale, carom_all(1e15)), carom_all(-1e15));
    carom_f64 high = carom_max(carom_min(carom_load(box + 2) * scale, carom_all(1e15)), carom_all(-1e15));
    high = carom_min(high, low + 30000.0);
    return wasm_i32x4_shuffle((v128_t)(low + 6755399441055744.0), (v128_t)(high + 6755399441055744.0), 0, 2, 4, 6);
}

/* The steps of passes.locate. */
CAROM_VECTOR Py_ssize_t carom_locate_vector(const double* boxes, const uint32_t* keys, Py_ssize_t k, Py_ssize_t end,
                                            double scale, uint32_t stride, uint32_t mask, uint64_t* entries,
                                            uint32_t* spans) {
    const v128_t last = wasm_i32x4_splat(127);
    for (; k + 4 <= end; k += 4, entries += 4, spans += 4) {
        v128_t a = carom_steps(boxes, keys[k], scale), b = carom_steps(boxes, keys[k + 1], scale);
        v128_t c = carom_steps(boxes, keys[k + 2], scale), d = carom_steps(boxes, keys[k + 3], scale);
        v128_t low_ab = wasm_i32x4_shuffle(a, b, 0, 4, 1, 5), high_ab = wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
        v128_t low_cd = wasm_i32x4_shuffle(c, d, 0, 4, 1, 5), high_cd = wasm_i32x4_shuffle(c, d, 2, 6, 3, 7);
        v128_t x = wasm_i64x2_shuffle(low_ab, low_cd, 0, 2), y = wasm_i64x2_shuffle(low_ab, low_cd, 1, 3);
        v128_t far_x = wasm_i32x4_sub(wasm_i64x2_shuffle(high_ab, high_cd, 0, 2), x & ~last);
        v128_t far_y = wasm_i32x4_sub(wasm_i64x2_shuffle(high_ab, high_cd, 1, 3), y & ~last);
        v128_t code = (x & last) | wasm_i32x4_shl(y & last, 8) | wasm_i32x4_shl(wasm_u16x8_sub_sat(last, far_x), 16)
                      | wasm_i32x4_shl(wasm_u16x8_sub_sat(last, far_y), 24);
        v128_t bucket = wasm_i32x4_mul(wasm_u32x4_shr(y, 7), wasm_u32x4_splat(stride));
        bucket = wasm_i32x4_add(bucket, wasm_u32x4_shr(x, 7)) & wasm_u32x4_splat(mask);
        wasm_v128_store(entries, wasm_i32x4_shuffle(code, bucket, 0, 4, 1, 5));
        wasm_v128_store(entries + 2, wasm_i32x4_shuffle(code, bucket, 2, 6, 3, 7));
        wasm_v128_store(spans, far_x | wasm_i32x4_shl(far_y, 16));
    }
    return k;
}

/* A bit for each of eight codes that overlaps the probe, and is not reported from another cell. */
CAROM_VECTOR inline uint32_t carom_eight(const uint32_t* codes, v128_t kept, v128_t limit) {
    const v128_t zero = wasm_i32x4_splat(0);
    v128_t first = wasm_i32x4_eq(wasm_u8x16_sub_sat(wasm_v128_load(codes) & kept, limit), zero);
    v128_t second = wasm_i32x4_eq(wasm_u8x16_sub_sat(wasm_v128_load(codes + 4) & kept, limit), zero);
    return wasm_i32x4_bitmask(first) | wasm_i32x4_bitmask(second) << 4;
}

/* Those bits for the `left` codes after this one, of which there are 1 to 32. */
CAROM_VECTOR inline uint32_t carom_overlapping(const uint32_t* code, uint32_t left) {
    v128_t kept = wasm_u32x4_splat(*code | 0x7F7F7F7F);
    v128_t limit = wasm_u32x4_splat(~(*code >> 16 | *code << 16) & 0x7F7F7F7F);
    uint32_t bits = carom_eight(code + 1, kept, limit) | carom_eight(code + 9, kept, limit) << 8;
    if (left > 16) bits |= carom_eight(code + 17, kept, limit) << 16 | carom_eight(code + 25, kept, limit) << 24;
    return bits & (0xFFFFFFFFu >> (32 - left));
}
