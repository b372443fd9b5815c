/* The calls that set and read state machines' parameters. */
#include "play/bulk.h"
#include "play/machine/point_fast_path.h"

/* `pairs` is NULL for a single call, which would not make up for filling it. */
static TRP_FORCE_INLINE void set_parameter(trp_animator *animator, trp_pair_cache *pairs, uint32_t character,
                                           uint32_t parameter, float value)
{
    float *kept = &trp_parameters_of(animator, character)[parameter];
    if (*kept == value)
        return;
    *kept = value;
    for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
        if ((trp_record_at(animator, character * animator->layer_count + layer)->control & TRP_CONTROL_MACHINE) &&
            !(pairs && trp_move_point_plainly(animator, pairs, character, layer, parameter, value)))
            trp_machine_follow_parameter(animator, character, layer, parameter);
    }
}

uint32_t trp_animator_find_parameter(const trp_animator *animator, const char *name)
{
    return animator && name ? trp_find_parameter(animator->parameters, animator->parameter_count, name) : TRP_NONE;
}

trp_status trp_animator_set_parameter(trp_animator *animator, uint32_t character, const char *name, float value,
                                      trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, 0, err));
    if (!name || !isfinite(value))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a parameter needs a name and a finite value");
    const uint32_t parameter = trp_animator_find_parameter(animator, name);
    if (parameter == TRP_NONE)
        return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "no state machine has a parameter named '%s'", name);
    set_parameter(animator, NULL, character, parameter, value);
    return TRP_OK;
}

static trp_status check_bulk(const trp_animator *animator, trp_characters characters, uint32_t parameter,
                             const float *values, trp_error *err)
{
    TRP_TRY(trp_check_characters(animator, characters, values, err));
    if (parameter == TRP_NONE)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no parameter: no state machine has the name that was looked for");
    if (parameter >= animator->parameter_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no parameter %u: the animator has %u", parameter,
                        animator->parameter_count);
    return TRP_OK;
}

static void set_one(trp_animator *worker, const trp_bulk_job *job, uint32_t character, uint32_t item)
{
    set_parameter(worker, job->scratch, character, job->parameter, ((const float *)job->input)[item]);
}

static void set_many(trp_animator *worker, const void *context, uint32_t first, uint32_t end)
{
    trp_pair_cache pairs;
    for (size_t i = 0; i < TRP_COUNT_OF(pairs.pairs); i++)
        pairs.pairs[i].key = (trp_pair_key){0};
    trp_bulk_job job = *(const trp_bulk_job *)context;
    job.scratch = &pairs;
    trp_visit_characters(worker, &job, first, end);
}

trp_status trp_animator_set_parameters(trp_animator *animator, trp_characters characters, uint32_t parameter,
                                       const float *values, trp_error *err)
{
    TRP_TRY(check_bulk(animator, characters, parameter, values, err));
    for (uint32_t i = 0; i < characters.count; i++) {
        if (!isfinite(values[i]))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "value %u is not finite", i);
    }
    trp_cuts_prepare_for_threads(animator);
    trp_run_bulk(animator, &(trp_bulk_job){characters, 100, trp_prefetch_character, set_one, .task = set_many,
                                           .input = values, .parameter = parameter});
    return TRP_OK;
}

trp_status trp_animator_get_parameters(const trp_animator *animator, trp_characters characters, uint32_t parameter,
                                       float *values, trp_error *err)
{
    TRP_TRY(check_bulk(animator, characters, parameter, values, err));
    for (uint32_t i = 0; i < characters.count; i++)
        values[i] = trp_parameters_of(animator, characters.list ? characters.list[i] : characters.first + i)[parameter];
    return TRP_OK;
}
