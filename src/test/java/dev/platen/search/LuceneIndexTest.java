package dev.platen.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.search.SearchResult.Hit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries, ranking and snippets. */
class LuceneIndexTest {

    private static final IndexDefinition DEFINITION =
            new IndexDefinition(List.of(), List.of("en", "fr-CA", "nb", "la"), List.of(5, 0));

    private static LuceneIndex index;

    @BeforeAll
    static void indexDocuments(@TempDir Path directory) throws IOException {
        index = new LuceneIndex(DEFINITION, directory);
        putDocument("press", "The printing press needs ink and paper.", "First");
        putDocument("mill", "A mill presses paper for printing. Typography, typography.", "Second");
        putDocument("french", "Les journaux imprimés à l’École, œuvre de Søren. Bøkene.", null);
        putDocument("old", "The ﬁrſt Straße ΛΌΓΟΣ 東京都に コンピュータシステム ภาษาไทยง่าย", null);
        putDocument("titled", "Letters and their shapes.", "Typography");
        index.publishChanges();
    }

    @AfterAll
    static void closeIndex() throws IOException {
        index.close();
    }

    private static void putDocument(String path, String text, String title) throws IOException {
        index.putDocument(path, text, Arrays.asList(title, "unsearched"));
    }

    private static List<String> findPaths(String query) throws IOException {
        return index.search(query, 0, 10).hits().stream().map(Hit::path).toList();
    }

    private static String formatSnippet(Hit hit) {
        return hit.snippet().stream()
                .map(fragment -> fragment.marked() ? "[" + fragment.text() + "]" : fragment.text())
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', emptyValue = "", textBlock = """
            printed PRESS       ; mill press
            ink mill            ; ``
            "printing press"    ; press
            « printing press »  ; press
            "printed press"     ; ``
            "printing press     ; mill press
            paper -ink          ; mill
            paper - ink         ; press
            paper & ink!        ; press
            ink | mill          ; mill press
            TYPÖ*               ; mill titled
            ty*                 ; ``
            journal imprimer    ; french
            imprimes ecole      ; french
            l'école oeuvre soren; french
            bøker               ; french
            first strasse λογος ; old
            東京                ; old
            京東                ; ``
            京東*               ; ``
            システム            ; old
            ｺﾝﾋﾟｭｰﾀ             ; old
            ムテスシ            ; ``
            ไทย                 ; old
            ยทไ                 ; ``
            unsearched          ; ``
            ``                  ; ``
            """)
    void queryMatchesExpectedDocuments(String query, String expectedPaths) throws IOException {
        assertThat(findPaths(query).stream().sorted().collect(Collectors.joining(" ")))
                .isEqualTo(expectedPaths);
    }

    @Test
    void weightedColumnOutranksText() throws IOException {
        assertThat(findPaths("typography")).containsExactly("titled", "mill");
    }

    @Test
    void exactFormOutranksOtherForms() throws IOException {
        assertThat(findPaths("presses")).containsExactly("mill", "press");
    }

    @Test
    void totalCountsAllPages() throws IOException {
        SearchResult secondPage = index.search("presses", 1, 1);

        assertThat(secondPage.totalCount()).isEqualTo(2);
        assertThat(secondPage.hits()).extracting(Hit::path).containsExactly("press");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            printed inks     ; The [printing] press needs [ink] and paper.
            "printing press" ; The [printing press] needs ink and paper.
            nee* -mill       ; The printing press [needs] ink and paper.
            ecole oeuvre     ; Les journaux imprimés à l’[École], [œuvre] de Søren. Bøkene.
            システム ไทย     ; The ﬁrſt Straße ΛΌΓΟΣ 東京都に コンピュータ[システム] ภาษา[ไทย]ง่าย
            typography       ; Letters and their shapes.
            """)
    void snippetMarksMatches(String query, String expected) throws IOException {
        assertThat(formatSnippet(index.search(query, 0, 1).hits().get(0))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"word ", "𐌰𐌱."})
    void snippetOfLongDocumentIsThePassageWithAllWords(String filler, @TempDir Path directory) throws IOException {
        try (LuceneIndex longTexts = new LuceneIndex(DEFINITION, directory)) {
            // The passages lie on both sides of the boundary between two stored chunks.
            for (int count = 790; count < 850; count++) {
                String text = "alpha " + filler.repeat(count) + " alpha beta " + filler.repeat(2_000);
                longTexts.putDocument("text" + count, text, List.of());
            }
            longTexts.publishChanges();

            assertThat(longTexts.search("alpha beta", 0, 100).hits())
                    .hasSize(60)
                    .allSatisfy(hit -> assertThat(formatSnippet(hit))
                            .matches("… [word .𐌰𐌱]*\\[alpha] \\[beta][word .𐌰𐌱]+ …")
                            .hasSizeBetween(200, Snippets.MAX_LENGTH + 8));
        }
    }

    @Test
    void noQueryTextIsAnError() throws IOException {
        List<String> parts = List.of(
                "\"", "-", "|", "*", "(", ")", "\\", "~", "+", " ", " ", ":", "a", "ink", "東", "\uD800", "\u0301", "ﷺ");
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            String query = random.ints(random.nextInt(i % 10 == 0 ? 2_000 : 12), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(Collectors.joining());
            assertThat(index.search(query, 0, 10).totalCount()).as(query).isBetween(0L, 5L);
        }
    }

    @Test
    void newIndexDeletesOnlyOrphanedDirectories(@TempDir Path parent) throws IOException {
        try (LuceneIndex live = new LuceneIndex(DEFINITION, parent)) {
            Path liveDirectory = parent.resolve(parent.toFile().list()[0]);
            Path orphan = Files.createDirectory(parent.resolve("platen-search-1"));
            Files.writeString(orphan.resolve("_0.cfs"), "");
            Files.setLastModifiedTime(orphan, FileTime.fromMillis(0));
            Files.setLastModifiedTime(liveDirectory, FileTime.fromMillis(0));

            new LuceneIndex(DEFINITION, parent).close();

            assertThat(parent.toFile().listFiles()).containsExactly(liveDirectory.toFile());
            live.publishChanges();
        }
    }

    @Test
    void longQueryOnManyColumnsIsValid(@TempDir Path directory) throws IOException {
        String words = IntStream.range(0, 128)
                .mapToObj(i -> Character.toString('가' + i))
                .collect(Collectors.joining(" "));
        IndexDefinition definition = new IndexDefinition(List.of(), List.of("en"), Collections.nCopies(10, 1));
        try (LuceneIndex wideIndex = new LuceneIndex(definition, directory)) {
            wideIndex.putDocument("a", words, List.of());
            wideIndex.publishChanges();

            assertThat(wideIndex.search(words, 0, 10).totalCount()).isEqualTo(1);
        }
    }

    @Test
    void sizeIgnoresFileThatIsListedButDeleted(@TempDir Path parent) throws IOException {
        try (LuceneIndex emptyIndex = new LuceneIndex(DEFINITION, parent)) {
            Path directory = parent.resolve(parent.toFile().list()[0]);
            Files.createSymbolicLink(directory.resolve("_0.cfs"), parent.resolve("deleted"));

            assertThat(emptyIndex.computeSizeBytes()).isZero();
        }
    }
}
