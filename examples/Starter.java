// A bot for any of the three games. Try it:
// javac Starter.java && tictactoe league 'Me=java -cp . Starter' easy
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

public class Starter {
    /** Fill this in: return one {row, column} out of legal. The board has a text for each row. */
    static int[] chooseMove(String you, List<String> board, List<int[]> legal, Random random) {
        return legal.get(random.nextInt(legal.size()));
    }

    /** The texts and numbers in one field of the line of JSON, in their order. */
    static List<String> field(String line, String name) {
        List<String> values = new ArrayList<>();
        StringBuilder value = new StringBuilder();
        int depth = 0;
        for (int at = line.indexOf('"' + name + "\":") + name.length() + 3; ; at++) {
            char c = line.charAt(at);
            if (c == '[') depth++;
            else if (c == ']') depth--;
            else if (c != ',' && c != '}' && c != '"') value.append(c);
            else if (c != '"') {
                if (value.length() > 0) values.add(value.toString());
                value.setLength(0);
                if (depth == 0) return values;
            }
        }
    }

    /** A field that is a list of moves, such as "legal" or "moves". */
    static List<int[]> moves(String line, String name) {
        List<String> numbers = field(line, name);
        List<int[]> moves = new ArrayList<>();
        for (int i = 0; i < numbers.size(); i += 2) {
            moves.add(new int[] {Integer.parseInt(numbers.get(i)), Integer.parseInt(numbers.get(i + 1))});
        }
        return moves;
    }

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        Random random = null;
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            // So that a game can be run again.
            if (random == null) random = new Random(Long.parseLong(field(line, "seed").get(0)));
            int[] move = chooseMove(field(line, "you").get(0), field(line, "board"), moves(line, "legal"), random);
            // Debugging belongs on standard error: System.err.println(line);
            System.out.println(move[0] + " " + move[1]);
        }
    }
}
