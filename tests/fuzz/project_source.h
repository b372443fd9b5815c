/* The motion capture that the seeds of project files name. */
#ifndef TESTS_FUZZ_PROJECT_SOURCE_H
#define TESTS_FUZZ_PROJECT_SOURCE_H

static const char ARM_BVH[] =
    "HIERARCHY\nROOT hips {\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n"
    "JOINT arm {\nOFFSET 0 10 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n"
    "JOINT hand {\nOFFSET 0 10 0\nCHANNELS 0\nEnd Site {\nOFFSET 0 1 0\n}\n}\n}\n}\n"
    "MOTION\nFrames: 5\nFrame Time: 0.5\n0 0 0 0 0 0\n0 0 10 45 0 0\n0 0 20 90 0 0\n0 0 30 45 0 0\n0 0 40 0 0 0\n";

#endif
