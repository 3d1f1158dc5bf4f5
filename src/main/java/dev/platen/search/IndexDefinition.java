package dev.platen.search;

import java.util.List;

/**
 * What determines the content of an index. Sources and generations with equal definitions share one index.
 *
 * @param selection identifies the files, and the text and columns that are selected from each
 * @param languages the language tags whose stemmers apply
 * @param columnWeights for each column, the weight of a match relative to one in the text; 0 if it is not searched
 */
public record IndexDefinition(List<String> selection, List<String> languages, List<Integer> columnWeights) {}
