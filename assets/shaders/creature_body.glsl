// What a pose and a gait do to a creature's body as a whole. Include crowd.glsl and creature_paint.glsl first.
// A pose's texels:  0: pitch, twist, roll, lift    1: lunge, squash, shake, glow
//   2: hip height, stride, foot lift, bob    3: sway, arm swing, step squash, lean    4 on: one for each role
const int BODY = 0, HEAD = 1, EYE = 2, JAW = 3, ANTENNA = 4, SHELL = 5, WING = 6, ARM = 7, TAIL = 8, LEG = 9;
const vec3 MENACE = vec3(1.0, 0.25, 0.1), SPORES = vec3(0.55, 1.0, 0.35), HURT = vec3(1.0, 0.95, 0.85);

ivec2 pose_rows;
vec4 where, footing, acting, lean, mood, state, legs, gait;
float held, settled, phase, look, hip, life, luck, time, jump, aloft, vigour, moving, beat, bounce;

vec4 posed(int texel) {
    return mix(texelFetch(poses, pose_rows.y + texel), texelFetch(poses, pose_rows.x + texel), settled);
}

// As a level turns things: roll, then pitch, then heading.
vec3 turned(vec3 point, vec3 angles) {
    point.xy = spin(point.xy, angles.z);
    point.zy = spin(point.zy, angles.x);
    point.xz = spin(point.xz, angles.y);
    return point;
}

// Sets all of the above, for this instance of a batch.
void read_creature(int batch) {
    int row = int(texelFetch(order, int(texelFetch(order, batch).r) + gl_InstanceID).r);
    vec4 pace = texelFetch(now, row * 4 + 1), last_pace = texelFetch(before, row * 4 + 1);
    vec2 eased = mix(last_pace.yz, pace.yz, clock.y);
    where = place(row), footing = texelFetch(now, row * 4 + 2), acting = texelFetch(now, row * 4 + 3);
    phase = last_pace.x + fract(pace.x - last_pace.x) * clock.y, look = eased.y;

    pose_rows = ivec2(acting.xy) * POSE_TEXELS, held = ticks_since(pace.w);
    settled = smoothstep(0.0, texelFetch(poses, pose_rows.x + 4).x, held);
    lean = posed(0), mood = posed(1), state = posed(4 + BODY);
    legs = texelFetch(poses, pose_rows.x + 2), gait = texelFetch(poses, pose_rows.x + 3);
    hip = legs.x, life = state.z;
    luck = dice(float(row)), time = clock.z + 60.0 * luck, jump = hop(acting.z);
    aloft = max(footing.w, min(3.0 * jump, 1.0));
    vigour = eased.x * life * (1.0 - aloft), moving = min(2.0 * vigour, 1.0);
    beat = sin(2.0 * PI * phase), bounce = abs(beat) * moving;
}

// The whole body leans, bounces and breathes, over feet that stay put.
vec3 leaning(vec3 point, float planted) {
    float stretch = 1.0 + mood.y + gait.z * (2.0 * bounce - moving) + 0.014 * sin(time * 2.6) * life;
    vec3 body = point * vec3(inversesqrt(max(stretch, 0.7)), stretch, inversesqrt(max(stretch, 0.7)));
    vec3 tilt = lean.xyz + vec3(gait.w * min(vigour, 1.0), 0.0, gait.x * beat * moving + mood.z * sin(time * 55.0));
    body = turned(body - vec3(0.0, hip, 0.0), tilt) + vec3(0.0, hip + lean.w + legs.w * bounce * vigour, mood.x);
    return mix(body, point, planted) + vec3(0.0, jump * (0.45 + 0.1 * luck), 0.0);
}

// Low creatures lie along the slope. Tall ones lean only a little, but their feet still meet it.
vec3 in_world(vec3 point, float planted) {
    point *= footing.z;
    point.xz = spin(point.xz, radians(where.w));
    vec2 slope = footing.xy * (1.0 - footing.w);
    float upright = clamp(hip * 1.2 - 0.25, 0.0, 0.85) * life;
    vec2 along = slope * (1.0 - upright);
    float level = inversesqrt(1.0 + dot(along, along));
    point = vec3(point.xz - along * point.y, point.y + dot(mix(along, slope, planted), point.xz)).xzy * level;
    return (p3d_ModelMatrix * vec4(where.xyz + point, 1.0)).xyz;
}

// No two are quite the same colour.
vec3 own_tone() {
    return 0.94 + 0.12 * fract(luck * vec3(1.0, 7.0, 23.0));
}

// Call it once `base` and `mark` are set.
void show(vec3 point, bool is_eye) {
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
    float flash = clamp(1.0 - ticks_since(acting.w) / 6.0, 0.0, 1.0);
    float glow = abs(mood.w) * (is_eye ? 0.9 : 0.27 + 0.1 * sin(clock.z * 28.0));
    vec4 aura = flash > 0.0 ? vec4(HURT, 0.85 * flash) : vec4(mood.w > 0.0 ? MENACE : SPORES, glow);
    vec3 middle = (p3d_ModelMatrix * vec4(where.xyz + vec3(0.0, hip + 0.2, 0.0), 1.0)).xyz;
    light_figure(point, middle, aura);
}
