#include "mask_weights.h"

#include <math.h>
#include <string.h>

#define SAME_WEIGHT 1e-3F

static const char *name_of_row(const file_settings *file, uint32_t row)
{
    return trp_asset_joint(file->asset, file->rows[row].joint)->name;
}

static uint32_t end_of_branch(const file_settings *file, uint32_t row)
{
    return row + 1 + file->rows[row].rows_below;
}

/* What a subtree from `top` gives a row below it. */
static float feathered(const file_settings *file, const json_t *mask, uint32_t top, uint32_t row)
{
    const float levels = (float)(file->rows[row].depth - file->rows[top].depth + 1);
    return fminf(levels / (fmaxf(number_of(mask, "feather", 0), 0) + 1), 1);
}

static bool lists_row(const file_settings *file, const json_t *mask, const char *key, uint32_t row)
{
    for (uint32_t i = 0; i < count_items(mask, key); i++) {
        const char *name = json_string_value(item_at(mask, key, i));
        if (name && strcmp(name, name_of_row(file, row)) == 0)
            return trp_asset_find_joint(file->asset, name) == file->rows[row].joint;
    }
    return false;
}

void read_mask_weights(const file_settings *file, const json_t *mask, float *weights)
{
    for (uint32_t row = 0; row < file->row_count; row++)
        weights[row] = number_of(json_object_get(mask, "weights"), name_of_row(file, row), 0);
    for (uint32_t top = 0; top < file->row_count; top++) {
        const uint32_t end = lists_row(file, mask, "subtrees", top) ? end_of_branch(file, top) : top;
        for (uint32_t row = top; row < end; row++)
            weights[row] = fmaxf(weights[row], feathered(file, mask, top, row));
    }
    for (uint32_t top = 0; top < file->row_count; top++) {
        if (lists_row(file, mask, "exclude", top))
            memset(&weights[top], 0, (end_of_branch(file, top) - top) * sizeof *weights);
    }
}

static bool is_bare(const file_settings *file, const float *weights, uint32_t top)
{
    uint32_t row = top;
    while (row < end_of_branch(file, top) && weights[row] == 0)
        row++;
    return row == end_of_branch(file, top);
}

/* Whether a subtree from here gives no row too much, but for those that can be excluded. A joint with nothing painted
 * below it is better stated alone. */
static bool suits_subtree(const file_settings *file, const json_t *mask, const float *weights, uint32_t top)
{
    uint32_t painted = 0;
    for (uint32_t row = top; row < end_of_branch(file, top); row++) {
        if (is_bare(file, weights, row))
            row += file->rows[row].rows_below;
        else if (weights[row] < feathered(file, mask, top, row) - SAME_WEIGHT)
            return false;
        else
            painted++;
    }
    return painted > 1 || (painted == 1 && file->rows[top].rows_below == 0);
}

static void state_mask(const file_settings *file, json_t *mask, const float *weights)
{
    json_t *singles = json_object();
    json_object_del(mask, "subtrees");
    json_object_del(mask, "exclude");
    for (uint32_t row = 0, top = 0, end = 0; row < file->row_count; row++) {
        if (row >= end && suits_subtree(file, mask, weights, row)) {
            append_item(mask, "subtrees", json_string(name_of_row(file, row)));
            top = row;
            end = end_of_branch(file, row);
        }
        if (row < end && is_bare(file, weights, row)) {
            append_item(mask, "exclude", json_string(name_of_row(file, row)));
            row += file->rows[row].rows_below;
        } else if (weights[row] > (row < end ? feathered(file, mask, top, row) : 0) + SAME_WEIGHT) {
            set_number(singles, name_of_row(file, row), weights[row], 0);
        }
    }
    json_object_set(mask, "weights", singles);
    if (json_object_size(singles) == 0)
        json_object_del(mask, "weights");
    json_decref(singles);
}

void paint_mask(const file_settings *file, json_t *mask, float *weights, uint32_t row, bool branch, float weight)
{
    bool changed = false;
    for (uint32_t i = row; i < (branch ? end_of_branch(file, row) : row + 1); i++) {
        const float painted = branch ? weight * feathered(file, mask, row, i) : weight;
        changed = changed || fabsf(painted - weights[i]) > SAME_WEIGHT;
        weights[i] = painted;
    }
    if (changed)
        state_mask(file, mask, weights);
}
