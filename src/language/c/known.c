/* Right in every standard of C, with every warning on. */
#include <math.h>
#include <stdio.h>

int main(void)
{
    double number = 0;
    if (scanf("%lf", &number) != 1)
        return 1;
    printf("%.1f\n", sqrt(number));
    return 0;
}
