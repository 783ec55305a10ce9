/* What simd_128.h needs, in WebAssembly. simd_neon.h says what each operation does. */
#include <wasm_simd128.h>

#define carom_has_vectors() 1

#define carom_abs(v) ((carom_f64)wasm_f64x2_abs((v128_t)(v)))
#define carom_min(a, b) ((carom_f64)wasm_f64x2_pmin((v128_t)(a), (v128_t)(b)))
#define carom_max(a, b) ((carom_f64)wasm_f64x2_pmax((v128_t)(a), (v128_t)(b)))
#define carom_pick(mask, yes, no) ((carom_f64)wasm_v128_bitselect((v128_t)(yes), (v128_t)(no), (v128_t)(mask)))
#define carom_all(mask) wasm_i64x2_all_true((v128_t)(mask))
#define carom_any(mask) wasm_v128_any_true((v128_t)(mask))

#define carom_low64(a, b) ((carom_u32)wasm_i64x2_shuffle((v128_t)(a), (v128_t)(b), 0, 2))
#define carom_high64(a, b) ((carom_u32)wasm_i64x2_shuffle((v128_t)(a), (v128_t)(b), 1, 3))
#define carom_low32(a, b) ((carom_u32)wasm_i32x4_shuffle((v128_t)(a), (v128_t)(b), 0, 4, 1, 5))
#define carom_high32(a, b) ((carom_u32)wasm_i32x4_shuffle((v128_t)(a), (v128_t)(b), 2, 6, 3, 7))
#define carom_even32(a, b) ((carom_u32)wasm_i32x4_shuffle((v128_t)(a), (v128_t)(b), 0, 2, 4, 6))

#define carom_excess8(a, b) ((carom_u32)wasm_u8x16_sub_sat((v128_t)(a), (v128_t)(b)))
#define carom_excess16(a, b) ((carom_u32)wasm_u16x8_sub_sat((v128_t)(a), (v128_t)(b)))

#define carom_nibble(mask) wasm_i32x4_bitmask((v128_t)(mask))
#define carom_bits(a, b, c, d) (carom_nibble(a) | carom_nibble(b) << 4 | carom_nibble(c) << 8 | carom_nibble(d) << 12)

#include "simd_128.h"
