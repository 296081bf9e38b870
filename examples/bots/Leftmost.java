// It plays the first open column. A real bot would use a JSON library.
// fourfold match "Leftmost=java examples/bots/Leftmost.java" computer:easy

import java.util.Scanner;

public class Leftmost {
  public static void main(String[] args) {
    var input = new Scanner(System.in);
    while (input.hasNextLine()) {
      var topRow = input.nextLine().split("\"board\":\\[\"")[1];
      System.out.println(topRow.indexOf('.') + 1);
    }
  }
}
