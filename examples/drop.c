/* Drops a cloth that one corner holds, moves that corner, and reads the cloth back each frame. */
#include <billow/billow.h>

#include <stdio.h>

int main(void)
{
    float positions[16 * 16][3], normals[16 * 16][3];
    bw_world *world = NULL;
    bw_mesh *mesh = NULL;
    bw_body sheet;
    bw_pin corner;
    bw_error error;
    bw_cloth_def cloth;
    bw_pin_def pin;
    bw_cloth_defaults(&cloth, sizeof cloth);
    bw_pin_defaults(&pin, sizeof pin);
    pin.vertices = (const int32_t[]){0}; /* at (-0.5, 0, -0.5) */
    pin.vertex_count = 1;

    bool failed =
        bw_world_create(NULL, &world, &error) || bw_mesh_grid(NULL, 16, 16, 1, 1, &mesh, &error);
    cloth.mesh = mesh;
    failed = failed || bw_cloth_add(world, NULL, &cloth, &sheet, &error) ||
             bw_pin_add(world, sheet, &pin, &corner, &error);
    for (int frame = 1; frame <= 60 && !failed; frame++) {
        bw_pose target = {{-0.5 + frame / 60.0, 0, -0.5}, {0, 0, 0, 1}};
        failed = bw_pin_set_target(world, corner, target, &error) ||
                 bw_world_step(world, 1 / 60.0, &error) ||
                 bw_body_read(world, sheet, BW_POSITIONS, positions[0], 0, 16 * 16, &error) ||
                 bw_body_read(world, sheet, BW_NORMALS, normals[0], 0, 16 * 16, &error);
        if (!failed)
            printf("frame %d: pin at x = %.3f; far corner at y = %.3f, its normal's y = %.3f\n",
                   frame, positions[0][0], positions[255][1], normals[255][1]);
    }
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    bw_mesh_free(mesh);
    bw_world_destroy(world);
    return failed;
}
