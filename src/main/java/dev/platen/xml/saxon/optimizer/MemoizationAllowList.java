package dev.platen.xml.saxon.optimizer;

import dev.platen.xml.saxon.xpath1.ContextFreeWrapper;
import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import java.util.Map;
import java.util.Set;
import net.sf.saxon.expr.AdjacentTextNodeMerger;
import net.sf.saxon.expr.AndExpression;
import net.sf.saxon.expr.ArithmeticExpression;
import net.sf.saxon.expr.AtomicSequenceConverter;
import net.sf.saxon.expr.Atomizer;
import net.sf.saxon.expr.AttributeGetter;
import net.sf.saxon.expr.AxisExpression;
import net.sf.saxon.expr.CardinalityChecker;
import net.sf.saxon.expr.CastExpression;
import net.sf.saxon.expr.CastableExpression;
import net.sf.saxon.expr.CompareToIntegerConstant;
import net.sf.saxon.expr.CompareToStringConstant;
import net.sf.saxon.expr.ContextItemExpression;
import net.sf.saxon.expr.CurrentItemExpression;
import net.sf.saxon.expr.EagerLetExpression;
import net.sf.saxon.expr.EmptyTextNodeRemover;
import net.sf.saxon.expr.ErrorExpression;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.FilterExpression;
import net.sf.saxon.expr.FirstItemExpression;
import net.sf.saxon.expr.ForExpression;
import net.sf.saxon.expr.GeneralComparison20;
import net.sf.saxon.expr.GlobalVariableReference;
import net.sf.saxon.expr.HomogeneityChecker;
import net.sf.saxon.expr.IdentityComparison;
import net.sf.saxon.expr.InstanceOfExpression;
import net.sf.saxon.expr.IntegerRangeTest;
import net.sf.saxon.expr.IsLastExpression;
import net.sf.saxon.expr.ItemChecker;
import net.sf.saxon.expr.LastItemExpression;
import net.sf.saxon.expr.LetExpression;
import net.sf.saxon.expr.Literal;
import net.sf.saxon.expr.LocalVariableReference;
import net.sf.saxon.expr.LookupAllExpression;
import net.sf.saxon.expr.LookupExpression;
import net.sf.saxon.expr.NegateExpression;
import net.sf.saxon.expr.NumberSequenceFormatter;
import net.sf.saxon.expr.Operand;
import net.sf.saxon.expr.OrExpression;
import net.sf.saxon.expr.QuantifiedExpression;
import net.sf.saxon.expr.RangeExpression;
import net.sf.saxon.expr.RootExpression;
import net.sf.saxon.expr.SimpleStepExpression;
import net.sf.saxon.expr.SingletonAtomizer;
import net.sf.saxon.expr.SingletonIntersectExpression;
import net.sf.saxon.expr.SlashExpression;
import net.sf.saxon.expr.SubscriptExpression;
import net.sf.saxon.expr.SuppliedParameterReference;
import net.sf.saxon.expr.SystemFunctionCall;
import net.sf.saxon.expr.TailCallLoop;
import net.sf.saxon.expr.TailExpression;
import net.sf.saxon.expr.UntypedSequenceConverter;
import net.sf.saxon.expr.UserFunctionCall;
import net.sf.saxon.expr.ValueComparison;
import net.sf.saxon.expr.VennExpression;
import net.sf.saxon.expr.compat.ArithmeticExpression10;
import net.sf.saxon.expr.compat.GeneralComparison10;
import net.sf.saxon.expr.instruct.ApplyTemplates;
import net.sf.saxon.expr.instruct.Block;
import net.sf.saxon.expr.instruct.CallTemplate;
import net.sf.saxon.expr.instruct.Choose;
import net.sf.saxon.expr.instruct.Comment;
import net.sf.saxon.expr.instruct.ComputedAttribute;
import net.sf.saxon.expr.instruct.ComputedElement;
import net.sf.saxon.expr.instruct.Copy;
import net.sf.saxon.expr.instruct.CopyOf;
import net.sf.saxon.expr.instruct.DocumentInstr;
import net.sf.saxon.expr.instruct.FixedAttribute;
import net.sf.saxon.expr.instruct.FixedElement;
import net.sf.saxon.expr.instruct.ForEach;
import net.sf.saxon.expr.instruct.LocalParam;
import net.sf.saxon.expr.instruct.MessageInstr;
import net.sf.saxon.expr.instruct.NamespaceConstructor;
import net.sf.saxon.expr.instruct.NumberInstruction;
import net.sf.saxon.expr.instruct.ProcessingInstruction;
import net.sf.saxon.expr.instruct.UseAttributeSet;
import net.sf.saxon.expr.instruct.ValueOf;
import net.sf.saxon.expr.sort.ConditionalSorter;
import net.sf.saxon.expr.sort.DocumentSorter;
import net.sf.saxon.expr.sort.SortExpression;
import net.sf.saxon.expr.sort.SortKeyDefinition;
import net.sf.saxon.expr.sort.SortKeyDefinitionList;
import net.sf.saxon.ma.arrays.SquareArrayConstructor;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.pattern.AncestorQualifiedPattern;
import net.sf.saxon.pattern.AnchorPattern;
import net.sf.saxon.pattern.BasePatternWithPredicate;
import net.sf.saxon.pattern.ExceptPattern;
import net.sf.saxon.pattern.GeneralNodePattern;
import net.sf.saxon.pattern.GeneralPositionalPattern;
import net.sf.saxon.pattern.IntersectPattern;
import net.sf.saxon.pattern.ItemTypePattern;
import net.sf.saxon.pattern.NodeSetPattern;
import net.sf.saxon.pattern.NodeTestPattern;
import net.sf.saxon.pattern.PatternThatSetsCurrent;
import net.sf.saxon.pattern.SimplePositionalPattern;
import net.sf.saxon.pattern.UnionPattern;
import net.sf.saxon.pattern.UniversalPattern;
import net.sf.saxon.trans.rules.Rule;
import net.sf.saxon.type.coercion.GNodeSequenceConverter;
import net.sf.saxon.type.coercion.SequenceCoercer;
import net.sf.saxon.type.gnode.NodeKindType;

/**
 * The constructs that may occur in a computation whose result is shared between renders. Any other construct, including
 * one that a new Saxon version introduces, is request-scoped. Classes match exactly, because a subclass may read more.
 *
 * <p>Add a construct only if its value is a function of its operands, the focus and the static context, and if
 * {@link Expression#operands} returns all of its subexpressions.
 */
final class MemoizationAllowList {

    private static final Set<Class<? extends Expression>> EXPRESSION_CLASSES = Set.of(
            // Focus, paths and filters
            AttributeGetter.class,
            AxisExpression.class,
            ContextItemExpression.class,
            CurrentItemExpression.class,
            RootExpression.class,
            SlashExpression.class,
            SimpleStepExpression.class,
            FilterExpression.class,
            FirstItemExpression.class,
            LastItemExpression.class,
            IsLastExpression.class,
            SubscriptExpression.class,
            TailExpression.class,
            VennExpression.class,
            SingletonIntersectExpression.class,
            DocumentSorter.class,
            ConditionalSorter.class,
            HomogeneityChecker.class,
            // Operators
            AndExpression.class,
            OrExpression.class,
            ArithmeticExpression.class,
            ArithmeticExpression10.class,
            NegateExpression.class,
            GeneralComparison20.class,
            GeneralComparison10.class,
            ValueComparison.class,
            CompareToIntegerConstant.class,
            CompareToStringConstant.class,
            IdentityComparison.class,
            IntegerRangeTest.class,
            RangeExpression.class,
            LookupExpression.class,
            LookupAllExpression.class,
            SquareArrayConstructor.class,
            // Type checks and conversions
            Atomizer.class,
            SingletonAtomizer.class,
            AtomicSequenceConverter.class,
            UntypedSequenceConverter.class,
            CardinalityChecker.class,
            ItemChecker.class,
            CastExpression.class,
            CastableExpression.class,
            InstanceOfExpression.class,
            GNodeSequenceConverter.class,
            SequenceCoercer.class,
            // Control flow
            Block.class,
            Choose.class,
            ForEach.class,
            ForExpression.class,
            LetExpression.class,
            EagerLetExpression.class,
            QuantifiedExpression.class,
            TailCallLoop.class,
            SortExpression.class,
            SortKeyDefinitionList.class,
            ErrorExpression.class,
            // Node construction and numbering
            DocumentInstr.class,
            FixedElement.class,
            ComputedElement.class,
            FixedAttribute.class,
            ComputedAttribute.class,
            ValueOf.class,
            Comment.class,
            ProcessingInstruction.class,
            NamespaceConstructor.class,
            Copy.class,
            CopyOf.class,
            AdjacentTextNodeMerger.class,
            EmptyTextNodeRemover.class,
            NumberInstruction.class,
            NumberSequenceFormatter.class,
            // Patterns
            NodeTestPattern.class,
            ItemTypePattern.class,
            AncestorQualifiedPattern.class,
            AnchorPattern.class,
            BasePatternWithPredicate.class,
            GeneralNodePattern.class,
            GeneralPositionalPattern.class,
            SimplePositionalPattern.class,
            NodeSetPattern.class,
            PatternThatSetsCurrent.class,
            UnionPattern.class,
            IntersectPattern.class,
            ExceptPattern.class,
            UniversalPattern.class);

    /** Excludes higher-order functions, and those that read the clock, a resource or XSLT's dynamic context. */
    private static final Map<NamespaceUri, Set<String>> STANDARD_FUNCTIONS = Map.of(
            NamespaceUri.FN,
            splitNames("""
                    abs avg base-uri boolean ceiling codepoint-equal codepoints-to-string compare concat contains
                    contains-token count data dateTime day-from-date day-from-dateTime deep-equal distinct-values empty
                    encode-for-uri ends-with error escape-html-uri exactly-one exists false floor format-date
                    format-dateTime format-integer format-number format-time has-children head id index-of innermost
                    insert-before iri-to-uri key lang last local-name local-name-from-QName lower-case matches max min
                    month-from-date month-from-dateTime name namespace-uri namespace-uri-from-QName node-name
                    normalize-space normalize-unicode not number one-or-more outermost position QName remove replace
                    resolve-uri reverse root round round-half-to-even starts-with string string-join string-length
                    string-to-codepoints subsequence substring substring-after substring-before sum tail tokenize
                    translate true unordered upper-case year-from-date year-from-dateTime zero-or-one
                    """),
            NamespaceUri.MATH,
            splitNames("acos asin atan atan2 cos exp exp10 log log10 pi pow sin sqrt tan"),
            NamespaceUri.MAP_FUNCTIONS,
            splitNames("contains entry get keys merge put remove size"),
            NamespaceUri.ARRAY_FUNCTIONS,
            splitNames("append flatten get head join reverse size subarray tail"));

    /** XPath 1.0's operators and conversions, and EXSLT, by {@link FunctionDefinition#findContextFreeName}. */
    private static final Set<String> XPATH_1_FUNCTIONS = splitNames("""
            = != < <= > >= count element-available for-each format-number function-available namespace number string
            sum system-property node-set object-type difference distinct has-same-node intersection leading trailing
            abs acos asin atan atan2 constant cos exp highest log lowest max min power sin sqrt tan
            align concat decode-uri encode-uri padding replace split tokenize md5 sha1
            add add-duration date day-abbreviation day-in-month day-in-week day-in-year day-name day-of-week-in-month
            duration format-date hour-in-day leap-year minute-in-hour month-abbreviation month-in-year month-name
            parse-date second-in-minute seconds time week-in-month week-in-year year
            """);

    /**
     * Valid only under a global variable. Its evaluation starts from an empty dynamic context, so a callee inherits
     * nothing from the request, and the variables that it reads are revalidated in each render. A message that is
     * actually sent prevents memoization.
     */
    private static final Set<Class<? extends Expression>> GLOBAL_VARIABLE_CLASSES =
            Set.of(GlobalVariableReference.class, CallTemplate.class, UseAttributeSet.class, MessageInstr.class);

    private MemoizationAllowList() {}

    private static Set<String> splitNames(String names) {
        return Set.of(names.strip().split("\\s+"));
    }

    /** Classifies {@code expression} itself. {@link ScopeAnalyzer} covers its operands, bindings and callees. */
    static ValueScope getScope(Expression expression) {
        if (isDocumentScoped(expression)) {
            return ValueScope.DOCUMENT;
        }
        return isStylesheetScoped(expression) ? ValueScope.STYLESHEET : ValueScope.REQUEST;
    }

    private static boolean isDocumentScoped(Expression expression) {
        if (expression instanceof SystemFunctionCall call) {
            StructuredQName name = call.getFunctionName();
            return STANDARD_FUNCTIONS
                    .getOrDefault(name.getNamespaceUri(), Set.of())
                    .contains(name.getLocalPart());
        }
        if (expression instanceof Literal literal) {
            return MemoizedGlobalVariable.isData(literal.getGroundedValue());
        }
        if (expression instanceof SortKeyDefinition sortKey) {
            return hasConstantAttributes(sortKey);
        }
        String xpath1Name = FunctionDefinition.findContextFreeName(expression);
        if (xpath1Name != null) {
            return XPATH_1_FUNCTIONS.contains(xpath1Name);
        }
        return EXPRESSION_CLASSES.contains(expression.getClass())
                || expression instanceof OptimizedExpression
                || expression instanceof ContextFreeWrapper
                || expression instanceof UserFunctionCall
                || expression instanceof LocalVariableReference
                || expression instanceof SuppliedParameterReference;
    }

    private static boolean isStylesheetScoped(Expression expression) {
        return GLOBAL_VARIABLE_CLASSES.contains(expression.getClass())
                || (expression instanceof SystemFunctionCall call
                        && call.getTargetFunction() instanceof FastDocumentFunctions.DocumentFunction)
                || (expression instanceof LocalParam parameter && !parameter.isTunnelParam())
                || (expression instanceof ApplyTemplates apply && !apply.usesCurrentMode());
    }

    /** Attributes such as {@code order="{@direction}"} use the focus outside the sort, which no memo key includes. */
    private static boolean hasConstantAttributes(SortKeyDefinition definition) {
        for (Operand operand : definition.operands()) {
            if (!operand.equals(definition.getSortKeyOperand()) && !(operand.getChildExpression() instanceof Literal)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the pattern of {@code rule} tests only the kind and name of a node, which are the rule cache's key. */
    static boolean isNameTest(Rule rule) {
        return rule.getPattern() instanceof NodeTestPattern pattern
                && (rule.isAlwaysMatches() || pattern.getNodeTest() instanceof NodeKindType);
    }
}
