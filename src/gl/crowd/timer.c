#include "gl/crowd/timer.h"

#include <string.h>

static void stamp(const trp_gl *gl, trp_pass_timer *timer, trp_pass ended)
{
    timer->ended[timer->stamp_count] = ended;
    gl->QueryCounter(timer->queries[timer->stamp_count++], GL_TIMESTAMP);
}

void trp_timer_start(const trp_gl *gl, trp_pass_timer *timer, bool running)
{
    memset(timer->nanoseconds, 0, sizeof timer->nanoseconds);
    timer->stamp_count = 0;
    timer->running = running;
    if (!running)
        return;
    if (timer->queries[0] == 0)
        gl->GenQueries(TRP_TIMER_STAMPS, timer->queries);
    stamp(gl, timer, TRP_PASS_UPLOAD);
}

void trp_timer_end_pass(const trp_gl *gl, trp_pass_timer *timer, trp_pass pass)
{
    if (!timer->running)
        return;
    stamp(gl, timer, pass);
    if (timer->stamp_count == TRP_TIMER_STAMPS) {
        trp_timer_collect(gl, timer);
        stamp(gl, timer, pass);
    }
}

void trp_timer_collect(const trp_gl *gl, trp_pass_timer *timer)
{
    /* While a query buffer is bound, results are written into it. */
    GLint query_buffer = 0;
    if (gl->has_query_buffers)
        gl->GetIntegerv(GL_QUERY_BUFFER_BINDING, &query_buffer);
    if (query_buffer != 0)
        gl->BindBuffer(GL_QUERY_BUFFER, 0);

    GLuint64 before = 0;
    for (uint32_t i = 0; i < timer->stamp_count; i++) {
        GLuint64 time = 0;
        gl->GetQueryObjectui64v(timer->queries[i], GL_QUERY_RESULT, &time);
        if (i > 0)
            timer->nanoseconds[timer->ended[i]] += time - before;
        before = time;
    }
    timer->stamp_count = 0;
    if (query_buffer != 0)
        gl->BindBuffer(GL_QUERY_BUFFER, (GLuint)query_buffer);
}

void trp_timer_destroy(const trp_gl *gl, trp_pass_timer *timer)
{
    gl->DeleteQueries(TRP_TIMER_STAMPS, timer->queries);
}
