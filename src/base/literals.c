// The text is sampled: one gram at every few bytes. Each string enters one gram for each alignment that it may
// have, so exactly one sample meets each occurrence.
#include <assert.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "base/literals_probe.h"

enum { BUCKET_BITS = 12, BUCKETS = 1 << BUCKET_BITS, SEEN_BITS = 15, MOST_USERS = 8, WINDOW_LEAD = 2 };

// Words that fill healthy training logs. Their grams are avoided where a string has others; this affects only speed.
static const char COMMON_WORDS[] =
    " error  memory  cuda: cuda. torch. pytorch python  nccl info  [info] warning: warn debug  step  steps  loss  "
    "loss= epoch  iteration  batch  train  training  eval  evaluation valid  test  model  token  tokens  sample  "
    "grad_norm  gradient  learning rate  accuracy  time  total  rank  [rank ranks  node  device  gpu  data  dataset  "
    "type  count  size  shard  checkpoint  loading  saving  allocated  reserved  request  process  worker  reduce  "
    "buffer  site-packages/ /lib/ utils/ file  line  the  for  and  with  from  to  of  in  is  on  not  tion  ing  "
    "ed  er  0000 1000        ====----....";

// One gram of one string.
struct entry {
    uint64_t window, window_mask; // the string's bytes around the gram, folded
    uint32_t index;
    uint16_t gram_offset, bucket;
};

struct literals {
    uint32_t bucket_starts[BUCKETS + 1];
    struct entry *entries; // by bucket
    struct slice *strings;
    size_t stride;
    uint64_t gram_mask;
    const struct gram_probe *probe;
    void *table;
};

// How often each gram has come, by its hash.
struct census {
    uint8_t in_sample[1 << SEEN_BITS], in_set[1 << SEEN_BITS];
    size_t distinct_in_set;
};

struct search {
    const struct literals *literals;
    struct slice text;
    literal_found *found;
    void *context;
};

static uint32_t hash_of(uint64_t gram, unsigned bits) {
    return gram * UINT64_C(0x9E3779B97F4A7C15) >> (64 - bits);
}

static uint32_t bucket_of(uint64_t gram) {
    return hash_of(gram, BUCKET_BITS);
}

static inline uint64_t word_at(struct slice text, size_t at) {
    uint64_t word = 0;
    if (text.length - at >= sizeof word) {
        memcpy(&word, text.data + at, sizeof word);
        return word;
    }
    char padded[sizeof word] = {0};
    for (size_t index = 0; at + index < text.length; index++)
        padded[index] = text.data[at + index];
    memcpy(&word, padded, sizeof word);
    return word;
}

static uint64_t mask_of_length(size_t length) {
    return word_at((struct slice){"\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF", length}, 0);
}

static inline uint64_t gram_at(const struct literals *literals, struct slice text, size_t at) {
    return fold_word(word_at(text, at)) & literals->gram_mask;
}

static inline uint64_t window_at(struct slice text, size_t at) {
    if (at >= WINDOW_LEAD)
        return word_at(text, at - WINDOW_LEAD);
    char padded[WINDOW_LEAD + sizeof(uint64_t)] = {0};
    uint64_t first = word_at(text, 0);
    memcpy(padded + WINDOW_LEAD, &first, sizeof first);
    return word_at((struct slice){padded, sizeof padded}, at);
}

// Of the grams with this alignment, the one that the text is least likely to have. Among equals, one that a few other
// strings have entered, since fewer grams make a sharper probe.
static size_t choose_gram(const struct literals *literals, struct slice string, size_t alignment,
                          const struct census *census) {
    size_t best = alignment, last = string.length - literals->probe->gram_length, lowest = SIZE_MAX;
    for (size_t at = alignment; lowest && at <= last && at < LITERAL_MAX_LENGTH; at += literals->stride) {
        uint32_t hash = hash_of(gram_at(literals, string, at), SEEN_BITS);
        size_t users = census->in_set[hash];
        size_t cost = census->in_sample[hash] * 4 + (!users ? 1 : users < MOST_USERS ? 0 : 2);
        if (cost < lowest) {
            lowest = cost;
            best = at;
        }
    }
    return best;
}

static struct entry add_gram(struct literals *literals, size_t index, size_t alignment, struct census *census) {
    struct slice string = literals->strings[index];
    size_t offset = choose_gram(literals, string, alignment, census),
           lead = offset < WINDOW_LEAD ? offset : WINDOW_LEAD;
    uint64_t gram = gram_at(literals, string, offset);
    uint8_t *users = &census->in_set[hash_of(gram, SEEN_BITS)];
    census->distinct_in_set += !*users;
    *users += *users < UINT8_MAX;
    literals->probe->add(literals->table, string.data + offset);
    uint64_t mask = mask_of_length(WINDOW_LEAD + string.length - offset) & ~mask_of_length(WINDOW_LEAD - lead);
    return (struct entry){fold_word(window_at(string, offset)) & mask, mask, index, offset, bucket_of(gram)};
}

static void sort_into_buckets(struct literals *literals, const struct entry *entries, size_t count) {
    uint32_t *starts = literals->bucket_starts;
    for (size_t at = 0; at < count; at++)
        starts[entries[at].bucket]++;
    for (size_t bucket = 1; bucket <= BUCKETS; bucket++)
        starts[bucket] += starts[bucket - 1];
    literals->entries = xrealloc(NULL, count, sizeof *entries);
    for (size_t at = 0; at < count; at++)
        literals->entries[--starts[entries[at].bucket]] = entries[at];
}

// 0 if a string is too short for the probe.
static size_t choose_stride(const struct gram_probe *probe, const struct slice *strings, size_t count) {
    size_t stride = probe->longest_stride;
    for (size_t index = 0; index < count; index++) {
        assert(strings[index].length >= LITERAL_MIN_LENGTH);
        if (strings[index].length < probe->gram_length)
            return 0;
        if (strings[index].length - probe->gram_length + 1 < stride)
            stride = strings[index].length - probe->gram_length + 1;
    }
    return stride;
}

static void count_grams(const struct literals *literals, struct slice text, uint8_t *seen) {
    for (size_t at = 0; at + literals->probe->gram_length <= text.length; at++) {
        uint8_t *count = &seen[hash_of(gram_at(literals, text, at), SEEN_BITS)];
        *count += *count < UINT8_MAX;
    }
}

struct literals *literals_new_with(const struct gram_probe *probe, const struct slice *strings, size_t count,
                                   struct slice sample) {
    size_t stride = choose_stride(probe, strings, count);
    if (!stride)
        return NULL;
    struct literals *literals = xcalloc(1, sizeof *literals);
    literals->probe = probe;
    literals->stride = stride;
    literals->gram_mask = mask_of_length(probe->gram_length);
    literals->table = xcalloc(probe->table_size, 1);
    literals->strings = xrealloc(NULL, count, sizeof *strings);
    struct entry *entries = xrealloc(NULL, count * stride, sizeof *entries);
    struct census census = {0};
    count_grams(literals, slice_of(COMMON_WORDS), census.in_sample);
    count_grams(literals, sample, census.in_sample);
    for (size_t index = 0; index < count; index++) {
        literals->strings[index] = strings[index];
        for (size_t alignment = 0; alignment < stride; alignment++)
            entries[index * stride + alignment] = add_gram(literals, index, alignment, &census);
    }
    sort_into_buckets(literals, entries, count * stride);
    free(entries);
    if (census.distinct_in_set <= probe->most_grams)
        return literals;
    literals_free(literals);
    return NULL;
}

struct literals *literals_new_for(const struct slice *strings, size_t count, struct slice sample) {
    struct literals *literals = NULL;
    for (size_t index = 0; !literals; index++)
        literals = literals_new_with(gram_probe_at(index), strings, count, sample);
    return literals;
}

struct literals *literals_new(const struct slice *strings, size_t count) {
    return literals_new_for(strings, count, slice_of(""));
}

void literals_free(struct literals *literals) {
    if (!literals)
        return;
    free(literals->table);
    free(literals->strings);
    free(literals->entries);
    free(literals);
}

static unsigned char fold_byte(char byte) {
    return (unsigned char)byte <= ' ' ? ' ' : is_letter(byte) ? byte | 0x20 : byte;
}

static bool is_match(const char *text, struct slice string) {
    if (memcmp(text, string.data, string.length) == 0)
        return true;
    for (size_t at = 0; at < string.length; at++)
        if (text[at] != string.data[at] && fold_byte(text[at]) != fold_byte(string.data[at]))
            return false;
    return true;
}

static inline void check_gram(const struct search *search, size_t at) {
    const struct literals *literals = search->literals;
    const uint32_t *bucket = &literals->bucket_starts[bucket_of(gram_at(literals, search->text, at))];
    uint64_t window = fold_word(window_at(search->text, at));
    for (const struct entry *entry = literals->entries + bucket[0], *end = literals->entries + bucket[1]; entry != end;
         entry++) {
        if ((window & entry->window_mask) != entry->window || entry->gram_offset > at)
            continue;
        size_t start = at - entry->gram_offset;
        struct slice string = literals->strings[entry->index];
        if (string.length <= search->text.length - start && is_match(search->text.data + start, string))
            search->found(search->context, entry->index, start);
    }
}

// Nearly all masks are empty, at places that no branch could predict, so the others are listed without one.
static void check_batch(const struct search *search, size_t start, const uint64_t *masks, size_t mask_count) {
    uint8_t occupied[MASKS_PER_BATCH];
    size_t count = 0;
#pragma GCC unroll 8
    for (size_t index = 0; index < mask_count; index++) {
        occupied[count] = index;
        count += masks[index] != 0;
    }
    for (size_t index = 0; index < count; index++) {
        size_t first = occupied[index] * GRAMS_PER_MASK;
        for (uint64_t mask = masks[occupied[index]]; mask; mask &= mask - 1)
            check_gram(search, start + (first + __builtin_ctzll(mask)) * search->literals->stride);
    }
}

// The probe reads past its last gram, so the end of the text goes through a padded copy.
static void scan_ending(const struct search *search, size_t start) {
    const struct literals *literals = search->literals;
    size_t length = search->text.length - start;
    if (length < literals->probe->gram_length)
        return;
    enum { MOST_MASKS = 1 + PROBE_OVERREAD / GRAMS_PER_MASK };
    char padded[MOST_MASKS * GRAMS_PER_MASK * LONGEST_STRIDE + PROBE_OVERREAD] = {0};
    uint64_t masks[MOST_MASKS];
    size_t last_gram = (length - literals->probe->gram_length) / literals->stride, last = last_gram / GRAMS_PER_MASK;
    memcpy(padded, search->text.data + start, length);
    literals->probe->run(literals->table, padded, literals->stride, masks, last + 1);
    masks[last] &= UINT64_MAX >> (GRAMS_PER_MASK - 1 - last_gram % GRAMS_PER_MASK);
    check_batch(search, start, masks, last + 1);
}

void literals_scan(const struct literals *literals, struct slice text, literal_found *found, void *context) {
    const struct search search = {literals, text, found, context};
    size_t stride = literals->stride, mask_span = GRAMS_PER_MASK * stride, at = 0;
    while (text.length - at >= mask_span + PROBE_OVERREAD) {
        uint64_t masks[MASKS_PER_BATCH];
        size_t room = text.length - at - PROBE_OVERREAD;
        size_t mask_count = room >= MASKS_PER_BATCH * mask_span ? MASKS_PER_BATCH : room / mask_span;
        literals->probe->run(literals->table, text.data + at, stride, masks, mask_count);
        check_batch(&search, at, masks, mask_count);
        at += mask_count * mask_span;
    }
    scan_ending(&search, at);
}
