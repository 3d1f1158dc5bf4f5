package dev.platen.testing;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** A PDF in a temporary file, inspected with Poppler. */
public record PdfFile(Path path) {

    public static PdfFile of(byte[] bytes) throws IOException {
        Path path = Files.createTempFile("platen", ".pdf");
        path.toFile().deleteOnExit();
        return new PdfFile(Files.write(path, bytes));
    }

    /** Returns the text of all pages, with each run of whitespace replaced by one space. */
    public String extractText() throws IOException, InterruptedException {
        return Tools.runProgram("pdftotext", "-raw", "-enc", "UTF-8", path.toString(), "-")
                .replaceAll("\\s+", " ")
                .strip();
    }

    /** Returns the output of a Poppler program such as {@code pdfinfo}, with each run of spaces replaced by one. */
    public String inspect(String program, String... options) throws IOException, InterruptedException {
        String[] arguments =
                Stream.concat(Stream.of(options), Stream.of(path.toString())).toArray(String[]::new);
        return Tools.runProgram(program, arguments).replaceAll(" +", " ");
    }

    /** Returns the RGB value at the center of the first page, with each channel rounded to 0 or 255. */
    public int getCenterColor() throws IOException, InterruptedException {
        Tools.runProgram("pdftoppm", "-png", "-r", "20", "-singlefile", path.toString(), path.toString());
        Path png = Path.of(path + ".png");
        BufferedImage image = ImageIO.read(png.toFile());
        Files.delete(png);
        return ((image.getRGB(image.getWidth() / 2, image.getHeight() / 2) & 0x808080) >> 7) * 0xFF;
    }
}
