#include "input/decode/sniff.h"

#include <stdlib.h>

#include "input/filter/filter.h"
#include "input/filter/place.h"

enum { MOST_LAYERS = 5, CONTROLS_PER_THOUSAND = 20, FEWEST_CONTROLS = 4 };

enum format {
    FORMAT_TEXT,
    FORMAT_BINARY,
    FORMAT_GZIP,
    FORMAT_ZSTD,
    FORMAT_UTF16_LE,
    FORMAT_UTF16_BE,
    FORMAT_UTF32_LE,
    FORMAT_UTF32_BE,
    FORMAT_NOTEBOOK,
};

struct magic {
    struct slice bytes;
    enum format format;
    const char *advice;
};

#define BYTES(text) \
    { text, sizeof(text) - 1 }

static const struct magic MAGICS[] = {
    {BYTES("\x1F\x8B\x08"), FORMAT_GZIP, NULL},
    {BYTES("\x28\xB5\x2F\xFD"), FORMAT_ZSTD, NULL},
    {BYTES("\x50\x2A\x4D\x18"), FORMAT_ZSTD, NULL},
    {BYTES("\xFF\xFE\0\0"), FORMAT_UTF32_LE, NULL},
    {BYTES("\0\0\xFE\xFF"), FORMAT_UTF32_BE, NULL},
    {BYTES("\xFF\xFE"), FORMAT_UTF16_LE, NULL},
    {BYTES("\xFE\xFF"), FORMAT_UTF16_BE, NULL},
    {BYTES("\3757zXZ\0"), FORMAT_BINARY, "The input is compressed with xz; pipe it through `xz -dc`."},
    {BYTES("BZh91AY&SY"), FORMAT_BINARY, "The input is compressed with bzip2; pipe it through `bzip2 -dc`."},
    {BYTES("\x04\x22\x4D\x18"), FORMAT_BINARY, "The input is compressed with lz4; pipe it through `lz4 -dc`."},
    {BYTES("PK\3\4"), FORMAT_BINARY, "The input is a zip archive; if it holds logs, pipe it through `unzip -p`."},
};

// Holds the first bytes until there are enough to choose the next layer.
struct sniffer {
    struct sink sink;
    struct decoding *decoding;
    struct sink *next;
    size_t length;
    char start[SNIFF_LENGTH];
};

struct text_sink {
    struct sink sink;
    struct decoding *decoding;
};

static const struct magic *find_magic(struct slice start) {
    for (const struct magic *magic = MAGICS; magic < MAGICS + COUNT_OF(MAGICS); magic++)
        if (start.length >= magic->bytes.length && memcmp(start.data, magic->bytes.data, magic->bytes.length) == 0)
            return magic;
    return NULL;
}

// Logs are mostly ASCII, which UTF-16 pairs with a NUL.
static enum format guess_utf16(struct slice start) {
    if (!memchr(start.data, '\0', start.length))
        return FORMAT_TEXT;
    size_t little = 0, big = 0, units = start.length / 2;
    for (size_t at = 0; at + 1 < start.length; at += 2) {
        little += start.data[at] >= '\t' && !start.data[at + 1];
        big += !start.data[at] && start.data[at + 1] >= '\t';
    }
    return little * 5 > units * 3 ? FORMAT_UTF16_LE : big * 5 > units * 3 ? FORMAT_UTF16_BE : FORMAT_TEXT;
}

static bool is_notebook(struct slice start) {
    if (slice_starts_with(start, "\xEF\xBB\xBF"))
        start = slice_range(start, 3, start.length);
    start = slice_trim(start);
    while (slice_starts_with(start, "```") || slice_starts_with(start, "//") || slice_starts_with(start, "# ")) {
        slice_split(&start, '\n');
        start = slice_trim(start);
    }
    if (!slice_starts_with(start, "{"))
        return false;
    struct slice key = slice_trim(slice_range(start, 1, start.length));
    if (slice_starts_with(key, "\"nbformat") || slice_starts_with(key, "\"worksheets\""))
        return true;
    if (!slice_starts_with(key, "\"cells\"") && !slice_starts_with(key, "\"metadata\""))
        return false;
    static const char *const SIGNS[] = {"\"cell_type\"", "\"nbformat", "\"kernelspec\"",  "\"language_info\"",
                                        "\"outputs\"",   "\"source\"", "\"attachments\"", "\"colab\""};
    for (size_t index = 0; index < COUNT_OF(SIGNS); index++)
        if (slice_contains(start, SIGNS[index]))
            return true;
    return false;
}

// Not NUL: a rotated log may start with a hole.
static bool is_odd_control(unsigned char byte) {
    return ((unsigned char)(byte - 1) < 6) | (((unsigned char)(byte - 16) < 16) & (byte != 0x1B));
}

static bool is_binary(struct slice start) {
    enum { RUN = 128 }; // a loop of fixed length becomes vector code
    size_t controls = 0, done = 0;
    for (; start.length - done >= RUN; done += RUN) {
        unsigned char count = 0;
        for (size_t at = 0; at < RUN; at++)
            count += is_odd_control(start.data[done + at]);
        controls += count;
    }
    for (; done < start.length; done++)
        controls += is_odd_control(start.data[done]);
    return controls >= FEWEST_CONTROLS && controls * 1000 > start.length * CONTROLS_PER_THOUSAND;
}

static enum format sniff(struct slice start) {
    start = slice_range(start, 0, SNIFF_LENGTH);
    const struct magic *magic = find_magic(start);
    enum format format = magic ? magic->format : guess_utf16(start);
    if (format != FORMAT_TEXT)
        return format;
    return is_notebook(start) ? FORMAT_NOTEBOOK : is_binary(start) ? FORMAT_BINARY : FORMAT_TEXT;
}

bool sniff_is_plain(struct slice start) {
    return sniff(start) == FORMAT_TEXT;
}

static void write_text(struct sink *sink, struct slice bytes) {
    struct decoding *decoding = ((struct text_sink *)sink)->decoding;
    if (!decoding->has_stopped)
        filter_feed(decoding->filter, bytes);
}

static void close_text(struct sink *sink) {
    struct decoding *decoding = ((struct text_sink *)sink)->decoding;
    filter_finish(decoding->filter, decoding->excerpt);
    decoding->filter = NULL;
    free(sink);
}

static struct sink *text_sink_new(struct decoding *decoding, bool is_from_notebook) {
    if (decoding->plain_text)
        return decoding->plain_text;
    struct text_sink *text = xmalloc(sizeof *text);
    *text = (struct text_sink){{write_text, close_text}, decoding};
    decoding->filter = filter_new(&decoding->options, is_from_notebook);
    return &text->sink;
}

static struct sink *binary_sink_new(struct decoding *decoding, struct slice start) {
    const struct magic *magic = find_magic(start);
    if (magic && magic->advice)
        excerpt_warn(decoding->excerpt, "%s", magic->advice);
    decoding->excerpt->is_binary = true;
    decoding->has_stopped |= decoding->options.skip_binary;
    return text_sink_new(decoding, false);
}

static struct sink *choose_layer(struct decoding *decoding, struct slice start) {
    enum format format = sniff(start);
    if (format == FORMAT_TEXT || (format == FORMAT_NOTEBOOK && decoding->plain_text))
        return text_sink_new(decoding, false);
    if (format == FORMAT_BINARY)
        return binary_sink_new(decoding, start);
    if (decoding->layer_count++ == MOST_LAYERS) {
        excerpt_warn(decoding->excerpt, "The input is wrapped in more than %d layers; unpack it first.", MOST_LAYERS);
        decoding->excerpt->is_damaged = decoding->has_stopped = true;
        return text_sink_new(decoding, false);
    }
    if (format == FORMAT_NOTEBOOK)
        return notebook_sink_new(decoding, text_sink_new(decoding, true));
    if (format == FORMAT_GZIP)
        return gzip_sink_new(decoding, sniffer_new(decoding));
    if (format == FORMAT_ZSTD)
        return zstd_sink_new(decoding, sniffer_new(decoding));
    return wide_sink_new(format == FORMAT_UTF32_LE || format == FORMAT_UTF32_BE ? 4 : 2,
                         format == FORMAT_UTF16_BE || format == FORMAT_UTF32_BE, sniffer_new(decoding));
}

static void start_next(struct sniffer *sniffer) {
    struct slice start = {sniffer->start, sniffer->length};
    sniffer->next = choose_layer(sniffer->decoding, start);
    sniffer->next->write(sniffer->next, start);
}

static void write_sniffed(struct sink *sink, struct slice bytes) {
    struct sniffer *sniffer = (struct sniffer *)sink;
    if (!sniffer->next && bytes.length) {
        size_t taken = smaller(bytes.length, SNIFF_LENGTH - sniffer->length);
        memcpy(sniffer->start + sniffer->length, bytes.data, taken);
        sniffer->length += taken;
        bytes = slice_range(bytes, taken, bytes.length);
        if (sniffer->length == SNIFF_LENGTH)
            start_next(sniffer);
    }
    if (sniffer->next && bytes.length)
        sniffer->next->write(sniffer->next, bytes);
}

static void close_sniffed(struct sink *sink) {
    struct sniffer *sniffer = (struct sniffer *)sink;
    if (!sniffer->next)
        start_next(sniffer);
    sniffer->next->close(sniffer->next);
    free(sniffer);
}

struct sink *sniffer_new(struct decoding *decoding) {
    struct sniffer *sniffer = xcalloc(1, sizeof *sniffer);
    sniffer->sink = (struct sink){write_sniffed, close_sniffed};
    sniffer->decoding = decoding;
    return &sniffer->sink;
}
