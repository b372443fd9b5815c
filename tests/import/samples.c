#include "import/samples.h"

#include <stdio.h>

static const memory_file no_files[] = {{NULL, NULL, 0}};

void sample_printf(sample *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(file->bytes + file->size, SAMPLE_CAPACITY - file->size, format, arguments);
    va_end(arguments);
    require(length >= 0 && file->size + (size_t)length < SAMPLE_CAPACITY, "the sample is too large");
    file->size += (size_t)length;
}

void load_seed(sample *file, const char *name)
{
    file->size = 0;
    sample_printf(file, "%s/%s", SEEDS_FOLDER, name);
    FILE *stream = fopen(file->bytes, "rb");
    require(stream, "cannot open %s", file->bytes);
    file->size = fread(file->bytes, 1, SAMPLE_CAPACITY - 1, stream);
    file->bytes[file->size] = '\0';
    assert_int_equal(fclose(stream), 0);
}

void replace(sample *file, const char *from, const char *to)
{
    const sample original = *file;
    const char *rest = original.bytes;
    require(strstr(rest, from), "the sample has no '%s'", from);
    file->size = 0;
    for (const char *found = strstr(rest, from); found; found = strstr(rest, from)) {
        sample_printf(file, "%.*s%s", (int)(found - rest), rest, to);
        rest = found + strlen(from);
    }
    sample_printf(file, "%s", rest);
}

void write_gltf(sample *file, const char *members, const void *data, size_t size)
{
    file->size = 0;
    sample_printf(file, "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%zu,'uri':'data:,", size);
    for (size_t i = 0; i < size; i++)
        sample_printf(file, "%%%02X", ((const uint8_t *)data)[i]);
    sample_printf(file, "'}],");
    if (!strstr(members, "bufferViews"))
        sample_printf(file, "'bufferViews':[{'buffer':0,'byteLength':%zu}],", size);
    sample_printf(file, "%s}", members);
    replace(file, "'", "\"");
}

static trp_status import_or_fail(const sample *file, const trp_import_desc *desc, trp_asset **asset, trp_error *err)
{
    const trp_file_reader nowhere = memory_file_reader(no_files);
    trp_import_desc closed = desc ? *desc : (trp_import_desc){.struct_size = sizeof closed};
    closed.file_reader = closed.file_reader ? closed.file_reader : &nowhere;
    return trp_import_memory("sample", file->bytes, file->size, &closed, asset, err);
}

trp_asset *import_sample(const sample *file, const trp_import_desc *desc)
{
    trp_asset *asset = NULL;
    assert_ok(import_or_fail(file, desc, &asset, ERR));
    return asset;
}

void assert_damage_reported(const char *seed, const damage *cases, size_t count)
{
    for (const damage *c = cases; c < cases + count; c++) {
        sample file;
        load_seed(&file, seed);
        replace(&file, c->from, c->to);
        trp_asset *asset = NULL;
        trp_error err = {0};
        const trp_status status = import_or_fail(&file, NULL, &asset, &err);
        const bool says_so = asset ? has_warning(asset, c->message) : strstr(err.message, c->message) != NULL;
        trp_asset_destroy(asset);
        require(status == c->status && says_so, "'%s' gave status %d, '%s'; expected %d, '%s'", c->to, status,
                err.message, c->status, c->message);
    }
}

void assert_limit_named(const char *seed, const trp_import_limits *limits, const char *field)
{
    sample file;
    load_seed(&file, seed);
    trp_asset *asset = NULL;
    assert_fails(import_or_fail(&file, TRP_DESC(trp_import_desc, .limits = limits), &asset, ERR), TRP_ERR_LIMIT, field);
}
