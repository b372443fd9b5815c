// The G-buffer, which the scenery and the crowd both write.
layout(location = 0) out vec4 albedo; // a: how much it glows
layout(location = 1) out vec4 normal; // a: gloss
layout(location = 2) out vec2 motion;
layout(location = 3) out uvec2 owner; // one more than the character's number, or 0; and the mesh
