import java.util.Scanner;

/** Right in every version of Java. */
public class Known {
    public static void main(String[] arguments) {
        double number = new Scanner(System.in).nextDouble();
        System.out.printf("%.1f%n", Math.sqrt(number));
    }
}
