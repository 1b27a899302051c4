#include "formats/axes.h"

/* Misfits are sums of squared distances. */
#define PLAIN_MISFIT 0.2 /* of the target's own spread; a mere change of pose makes less */
#define FAR_BETTER 0.25  /* the share of the misfit that a guess may leave */

const char *const bw_axis_names[] = {"x", "y", "z", "-x", "-y", "-z", NULL};

bool bw_axes_are_whole(bw_axes axes)
{
    return (1 << axes.from[0] % 3 | 1 << axes.from[1] % 3 | 1 << axes.from[2] % 3) == 7;
}

bw_vec3 bw_mean_of(const double *points, int32_t count)
{
    bw_vec3 sum = {0, 0, 0};
    for (int32_t i = 0; i < count; i++)
        sum = bw_add(sum, bw_vec3_at(points, i));
    return bw_scale(sum, 1.0 / count);
}

/* For centred points p and t, |A p - t|^2 = |p|^2 + |t|^2 - 2 t . A p. The rows are sums of t_i p.
 */
static double misfit_of(bw_axes axes, const bw_vec3 rows[3], double spreads)
{
    return spreads - 2 * (bw_axes_apply(axes, rows[0]).x + bw_axes_apply(axes, rows[1]).y +
                          bw_axes_apply(axes, rows[2]).z);
}

bool bw_axes_guess(const double *points, const double *target, int32_t count, bw_axes *best)
{
    bw_vec3 centre = bw_mean_of(points, count), target_centre = bw_mean_of(target, count);
    bw_vec3 rows[3] = {{0, 0, 0}};
    double spread = 0, target_spread = 0;
    for (int32_t i = 0; i < count; i++) {
        bw_vec3 p = bw_sub(bw_vec3_at(points, i), centre);
        bw_vec3 t = bw_sub(bw_vec3_at(target, i), target_centre);
        rows[0] = bw_add_scaled(rows[0], p, t.x);
        rows[1] = bw_add_scaled(rows[1], p, t.y);
        rows[2] = bw_add_scaled(rows[2], p, t.z);
        spread += bw_dot(p, p);
        target_spread += bw_dot(t, t);
    }
    *best = BW_SAME_AXES;
    double own = misfit_of(*best, rows, spread + target_spread), least = own;
    for (int32_t i = 0; i < 6 * 6 * 6; i++) {
        bw_axes axes = {{i / 36, i / 6 % 6, i % 6}};
        double misfit = misfit_of(axes, rows, spread + target_spread);
        if (bw_axes_are_whole(axes) && misfit < least) {
            least = misfit;
            *best = axes;
        }
    }
    return own > PLAIN_MISFIT * target_spread && least < FAR_BETTER * own;
}
