#include "base/map.h"

enum { FIRST_CAPACITY = 16 };

struct map_entry {
    struct slice key; // only its length, where the hash stands for it
    uint64_t hash;
    void *value;
};

static inline uint64_t word_at(struct slice key, size_t at) {
    uint64_t word = 0;
    if (key.length - at >= sizeof word)
        memcpy(&word, key.data + at, sizeof word);
    else if (at)
        memcpy(&word, key.data + key.length - sizeof word, sizeof word);
    else
        for (; at < key.length; at++)
            word = word << 8 | (unsigned char)key.data[at];
    return word;
}

// Each step can be undone, so keys of one length that fit a word, such as pointers, are equal if their hashes are.
static inline uint64_t hash_of(struct slice key) {
    uint64_t hash = key.length;
    for (size_t at = 0; at < key.length; at += sizeof hash) {
        hash = (hash ^ word_at(key, at)) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    return hash;
}

static inline struct map_entry *find(const struct map *map, struct slice key, uint64_t hash) {
    for (size_t at = hash;; at++) {
        struct map_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key.data || (entry->hash == hash && entry->key.length == key.length &&
                                 (key.length <= sizeof hash || !memcmp(entry->key.data, key.data, key.length))))
            return entry;
    }
}

static void grow(struct map *map) {
    struct map old = *map;
    map->capacity = old.capacity ? old.capacity * 4 : FIRST_CAPACITY;
    map->entries = arena_alloc(map->arena, map->capacity, sizeof *map->entries);
    for (size_t at = 0; at < old.capacity; at++)
        if (old.entries[at].key.data)
            *find(map, old.entries[at].key, old.entries[at].hash) = old.entries[at];
}

void *map_get(const struct map *map, struct slice key) {
    return map->capacity ? find(map, key, hash_of(key))->value : NULL;
}

void **map_slot(struct map *map, struct slice key) {
    if (map->count * 4 >= map->capacity * 3)
        grow(map);
    uint64_t hash = hash_of(key);
    struct map_entry *entry = find(map, key, hash);
    if (!entry->key.data) {
        entry->key = (struct slice){key.length <= sizeof hash ? "" : arena_copy(map->arena, key), key.length};
        entry->hash = hash;
        map->count++;
    }
    return &entry->value;
}
