/* What simd_128.h needs, and simd.cores_meet, in NEON. Every 64-bit ARM processor has it. */
#include <arm_neon.h>

#define carom_processor_has_vectors() 1

#define carom_abs(v) ((carom_f64)vabsq_f64((float64x2_t)(v)))
#define carom_min(a, b) ((carom_f64)vminq_f64((float64x2_t)(a), (float64x2_t)(b)))
#define carom_max(a, b) ((carom_f64)vmaxq_f64((float64x2_t)(a), (float64x2_t)(b)))
#define carom_pick(mask, yes, no) ((carom_f64)vbslq_f64((uint64x2_t)(mask), (float64x2_t)(yes), (float64x2_t)(no)))
#define carom_all(mask) (vminvq_u32((uint32x4_t)(mask)) != 0)
#define carom_any(mask) (vmaxvq_u32((uint32x4_t)(mask)) != 0)

/* The low or the high halves of two vectors, lane about lane. Then the even lanes of one, and those of the other. */
#define carom_low64(a, b) ((carom_u32)vzip1q_u64((uint64x2_t)(a), (uint64x2_t)(b)))
#define carom_high64(a, b) ((carom_u32)vzip2q_u64((uint64x2_t)(a), (uint64x2_t)(b)))
#define carom_low32(a, b) ((carom_u32)vzip1q_u32((uint32x4_t)(a), (uint32x4_t)(b)))
#define carom_high32(a, b) ((carom_u32)vzip2q_u32((uint32x4_t)(a), (uint32x4_t)(b)))
#define carom_even32(a, b) ((carom_u32)vuzp1q_u32((uint32x4_t)(a), (uint32x4_t)(b)))

/* a - b, or 0 where b is larger, in lanes of 8 or 16 bits. */
#define carom_excess8(a, b) ((carom_u32)vqsubq_u8((uint8x16_t)(a), (uint8x16_t)(b)))
#define carom_excess16(a, b) ((carom_u32)vqsubq_u16((uint16x8_t)(a), (uint16x8_t)(b)))

/* A bit for each lane of four masks. No instruction gives that, so each lane keeps its own bit, and they are summed. */
#define carom_bits(a, b, c, d) carom_sum_bits((uint16x8_t)(a), (uint16x8_t)(b), (uint16x8_t)(c), (uint16x8_t)(d))
static inline uint32_t carom_sum_bits(uint16x8_t a, uint16x8_t b, uint16x8_t c, uint16x8_t d) {
    const uint16x8_t own = {1, 2, 4, 8, 16, 32, 64, 128};
    return vaddvq_u16((vuzp1q_u16(a, b) & own) | (vuzp1q_u16(c, d) & own << 8));
}

#include "simd_128.h"

/* Four corners of a core, one in each lane, with the normal and the length of the edge that ends there. */
typedef struct {
    float32x4_t x, y, normal_x, normal_y, length;
} carom_corners;

/* An arc is five doubles: its point, its normal and its radius. */
static inline float32x4_t carom_arc(const double* arcs, int k, int last) {
    const double* arc = arcs + 5 * (k < last ? k : last);
    return vcvt_high_f32_f64(vcvt_f32_f64(vld1q_f64(arc)), vld1q_f64(arc + 2));
}

/* Spare lanes repeat the last corner. */
static inline carom_corners carom_load_corners(const double* arcs, int first, int last) {
    const float32x4_t a = carom_arc(arcs, first, last), b = carom_arc(arcs, first + 1, last);
    const float32x4_t c = carom_arc(arcs, first + 2, last), d = carom_arc(arcs, first + 3, last);
    const float32x4_t before = carom_arc(arcs, first ? first - 1 : last, last);
    carom_corners made;
    made.x = (float32x4_t)carom_low64(carom_low32(a, b), carom_low32(c, d));
    made.y = (float32x4_t)carom_high64(carom_low32(a, b), carom_low32(c, d));
    made.normal_x = (float32x4_t)carom_low64(carom_high32(a, b), carom_high32(c, d));
    made.normal_y = (float32x4_t)carom_high64(carom_high32(a, b), carom_high32(c, d));
    made.length = made.normal_x * (made.y - vextq_f32(vdupq_laneq_f32(before, 1), made.y, 3))
                  - made.normal_y * (made.x - vextq_f32(vdupq_laneq_f32(before, 0), made.x, 3));
    return made;
}

/* Returns the farthest that all the corners of `other`, in this pose, lie beyond one edge of a core. Lowers `squared`
   to the squared distance from each edge to the nearest of them. */
static inline float carom_beyond(const double* arcs, int count, const double* other, int other_count, double cosine,
                                 double sine, double shift_x, double shift_y, float32x4_t* squared) {
    const float64x2_t along_x = {cosine, sine}, along_y = {-sine, cosine}, shift = {shift_x, shift_y};
    float32x4_t shallowest = vdupq_n_f32(1e30f);
    for (int first = 0; first < count; first += 4) {
        const carom_corners own = carom_load_corners(arcs, first, count - 1);
        float32x4_t deepest = vdupq_n_f32(-1e30f);
        for (const double* arc = other; arc < other + 5 * other_count; arc += 5) {
            float32x2_t point = vcvt_f32_f64(along_x * arc[0] + along_y * arc[1] + shift);
            float32x4_t dx = own.x - point[0], dy = own.y - point[1];
            float32x4_t depth = own.normal_x * dx + own.normal_y * dy, along = own.normal_x * dy - own.normal_y * dx;
            float32x4_t aside = along - vminq_f32(vmaxq_f32(along, vdupq_n_f32(0)), own.length);
            deepest = vmaxq_f32(deepest, depth);
            *squared = vminq_f32(*squared, depth * depth + aside * aside);
        }
        shallowest = vminq_f32(shallowest, deepest);
    }
    return -vminvq_f32(shallowest);
}

/* See simd.cores_meet. It works in single precision, so it answers only well clear of touching. */
CAROM_VECTOR int carom_cores_meet_vector(const double* mine, int m, const double* theirs, int n, int corners,
                                         double cosine, double sine, double x, double y, double radius, double margin) {
    const double inner = radius > margin ? radius - margin : 0, outer = radius + margin;
    float32x4_t each = vdupq_n_f32(1e30f);
    float one = carom_beyond(theirs, n, mine, m, cosine, sine, x, y, &each);
    float other = carom_beyond(mine, m, theirs, n, cosine, -sine, -(x * cosine + y * sine), x * sine - y * cosine, &each);
    float gap = one > other ? one : other, squared = vminvq_f32(each);
    int meet = (gap < (float)-margin) | (squared < (float)(inner * inner));
    int apart = (gap > (float)margin) & (squared > (float)(outer * outer));
    return meet - !(meet | apart);
}
