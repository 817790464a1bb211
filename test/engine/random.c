#include "harness.h"

/* The known-answer vectors of Philox4x32-10 that are published with the Random123 library. */
static const struct {
  uint32_t counter[4], key[2], answer[4];
} vectors[] = {
    {{0, 0, 0, 0}, {0, 0}, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
    {{0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff},
     {0xffffffff, 0xffffffff},
     {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
    {{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
     {0xa4093822, 0x299f31d0},
     {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}},
};

static uint64_t joined(const uint32_t *words) { return (uint64_t)words[1] << 32 | words[0]; }

static ga_status pair(ga_device *device, const uint32_t *words, ga_array **result) {
  return ga_constant(device, GA_INT64, &(ga_shape){2, {1, 1}}, &(uint64_t){joined(words)}, result);
}

TEST(random_philox_gives_the_published_answers) {
  for (int k = 0; k < 2 * GA_COUNT(vectors); k++) {
    GA_LOCAL ga_array *low = NULL;
    GA_LOCAL ga_array *high = NULL;
    GA_LOCAL ga_array *key = NULL;
    GA_LOCAL ga_array *half = NULL;
    GA_TRY(pair(device, vectors[k / 2].counter, &low));
    GA_TRY(pair(device, vectors[k / 2].counter + 2, &high));
    GA_TRY(pair(device, vectors[k / 2].key, &key));
    GA_TRY(ga_apply(k % 2 ? GA_ROW(philox_high) : GA_ROW(philox_low),
                    (ga_array *[]){low, high, key}, &half));
    uint64_t bits = 0;
    GA_TRY(ga_download(half, &bits));
    EXPECT(bits == joined(vectors[k / 2].answer + (k % 2 ? 2 : 0)));
  }
  return GA_OK;
}
