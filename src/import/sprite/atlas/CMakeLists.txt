target_sources(troupe_import PRIVATE
    animate_xml.c
    gdx_atlas.c
    gdx_entries.c
    json_atlas.c
    json_clips.c
    json_omissions.c
    json_values.c
    page.c
    region.c
    sheet_runs.c
    sheet_tags.c
    sparrow.c
    sparrow_elements.c)
