// What a vertex stage hands to creature.frag. Include lighting.glsl first.
out vec3 world;
out vec2 uv;
flat out vec4 base;
flat out vec4 mark;
flat out vec4 veil;
flat out vec4 sun;
#ifdef LIGHT_GRID
flat out vec4 grid;
#endif

// `aura` is a colour and its strength. The whole figure shares the sunlight and haze at its `middle`.
void light_figure(vec3 point, vec3 middle, vec4 aura) {
#ifdef LIGHT_GRID
    grid = grid_light(off_surface(middle, vec3(0.0, 1.0, 0.0)));
#endif
    world = point - eye_position();
    float sunny = sunlight(middle), hidden = haze(middle);
    sun = vec4(normalize(toward_sun - normalize(world)), sunny);
    mark.a *= 0.4 * sunny * min(SUN_COLOR.r / 0.52, 1.0);
    veil = vec4(mix(aura.rgb * aura.a, HAZE_COLOR, hidden), (1.0 - 0.6 * aura.a) * (1.0 - hidden));
}
