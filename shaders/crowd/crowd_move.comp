// Writes the matrix of each character that its animator places, following src/play/movement/path.c.
// job is the number of characters in the page, whether there are courses, and whether the others need a matrix too.
#include "crowd_ground.glsl"
#include "crowd_root_motion.glsl"

layout(local_size_x = LINE_THREADS) in;

layout(std430, binding = BINDING_ANCHORS) readonly restrict buffer anchor_block
{
    float anchors[]; // a trp_placement each
};

layout(std430, binding = BINDING_COURSES) readonly restrict buffer course_block
{
    uvec4 courses[];
};

layout(std430, binding = BINDING_PLACEMENTS) writeonly restrict buffer placement_block
{
    vec4 placements[];
};

const float TICKS_PER_SECOND = 705600000.0;

struct course {
    uvec2 anchor;
    uint flags;
    float heading, turn_rate, turn_s, ramp_s;
    vec2 velocity, acceleration;
};

vec2 stretch(course way, float start, float end)
{
    vec2 turn = min(vec2(start, end), way.turn_s), ramp = min(vec2(start, end), way.ramp_s);
    float h = 0.5 * way.turn_rate * (turn.y - turn.x), hh = h * h, h4 = hh * hh;
    float chord = (1.0 - hh / 6.0) + h4 * ((1.0 / 120.0 - hh / 5040.0) + h4 / 371000.0);
    float lean = (ramp.y - ramp.x) * h * ((1.0 / 6.0 - hh / 60.0) + h4 * (1.0 / 1680.0 - hh / 93300.0));
    vec2 own = (way.velocity - way.acceleration * (way.ramp_s - 0.5 * (ramp.x + ramp.y))) * chord +
               vec2(way.acceleration.y, -way.acceleration.x) * lean;
    return turned(own, way.heading - way.turn_rate * (way.turn_s - 0.5 * (turn.x + turn.y))) * (end - start);
}

vec2 closed_form(course way, float seconds)
{
    float early = min(min(way.turn_s, way.ramp_s), seconds), late = min(max(way.turn_s, way.ramp_s), seconds);
    return stretch(way, 0.0, early) + stretch(way, early, late) + stretch(way, late, seconds);
}

// The pieces all lie within the first three seconds, whose ticks fit a word.
vec3 sum_of_pieces(uint character, course way, uvec2 elapsed)
{
    uint piece = uint(TICKS_PER_SECOND) / ((way.flags & COURSE_FINE) != 0u ? 120u : 30u);
    uint turn_end = uint(min(way.turn_s, 3.0) * TICKS_PER_SECOND), ramp_end = uint(min(way.ramp_s, 3.0) * TICKS_PER_SECOND);
    uint last = elapsed.y != 0u ? 0xFFFFFFFFu : elapsed.x, pieces_end = min(max(turn_end, ramp_end), COURSE_PIECES * piece);
    vec3 sum = vec3(0.0);
    for (uint start = 0u, end; start < last; start = end) {
        end = start < pieces_end ? min(last, start - start % piece + piece) : last;
        end = start < turn_end ? min(end, turn_end) : end;
        end = start < ramp_end ? min(end, ramp_end) : end;
        vec3 move = piece_move(character, trp_wide_add(way.anchor, uvec2(start, 0u)),
                               trp_wide_add(way.anchor, end == last ? elapsed : uvec2(end, 0u)));
        float h = start < turn_end ? 0.5 * way.turn_rate * float(end - start) / TICKS_PER_SECOND : 0.0;
        float to_come = way.turn_rate * max(way.turn_s - float(end) / TICKS_PER_SECOND, 0.0) + h;
        sum += vec3(turned(move.xy, way.heading + sum.z - to_come) * (1.0 - h * h / 6.0), move.z);
    }
    return sum;
}

// How far the character has come from its anchor along x and z, and its heading.
vec3 follow_course(uint character, float heading, float scale)
{
    uvec4 head = courses[3u * character], body = courses[3u * character + 1u];
    vec3 times = uintBitsToFloat(body.xyz);
    vec4 speeds = uintBitsToFloat(courses[3u * character + 2u]);
    course way = course(head.xy, body.w & 0xFFFFu, heading, times.x, times.y, times.z, speeds.xy, speeds.zw);
    bool runs = way.flags != 0u && (way.flags & COURSE_PAUSED) == 0u;
    uvec2 elapsed = runs ? trp_ticks_since(way.anchor, uvec2(frame.now_low, frame.now_high)) : uvec2(0u);
    float seconds = ticks_of(elapsed) / TICKS_PER_SECOND;
    vec3 come = (way.flags & COURSE_IN_PIECES) != 0u ? sum_of_pieces(character, way, elapsed) * vec3(scale, scale, 1.0)
                                                     : vec3(closed_form(way, seconds), 0.0);
    return come + vec3(uintBitsToFloat(head.zw), heading - way.turn_rate * max(way.turn_s - seconds, 0.0));
}

void main()
{
    uint character = gl_GlobalInvocationID.x, word = 5u * character;
    if (character >= job.x || (anchors[word + 4u] == 0.0 && job.z == 0u))
        return;
    vec3 position = vec3(anchors[word], anchors[word + 1u], anchors[word + 2u]);
    float heading = anchors[word + 3u], scale = anchors[word + 4u];
    if (job.y != 0u) {
        vec3 come = follow_course(character, heading, scale);
        position.xz += come.xy;
        heading = come.z;
    }
    if (has_ground() && scale != 0.0)
        position.y = ground_height(position.xz);
    scale = scale != 0.0 ? scale : 1.0;
    vec2 turn = sine_and_cosine(heading) * scale;
    placements[3u * character] = vec4(turn.y, 0.0, turn.x, position.x);
    placements[3u * character + 1u] = vec4(0.0, scale, 0.0, position.y);
    placements[3u * character + 2u] = vec4(-turn.x, 0.0, turn.y, position.z);
}
