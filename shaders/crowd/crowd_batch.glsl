// Who is at each place of a batch, by its plan. Declare the work buffer first, as work[].
bool is_in_batch(uint plan, uint posed_index)
{
    return posed_index < work[plan + PLAN_FIRST_POSED + frame.model.level_count];
}

uint level_at(uint plan, uint posed_index)
{
    uint level = frame.model.level_count - 1u;
    while (posed_index < work[plan + PLAN_FIRST_POSED + level])
        level--;
    return level;
}

// Its number within the page.
uint character_at(uint plan, uint level, uint posed_index)
{
    return work[work[plan + PLAN_FIRST_VISIBLE + level] + posed_index - work[plan + PLAN_FIRST_POSED + level]];
}
