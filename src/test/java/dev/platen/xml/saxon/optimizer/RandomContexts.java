package dev.platen.xml.saxon.optimizer;

import static java.util.stream.Collectors.joining;

import dev.platen.testing.RandomText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Generates stylesheets that pass {@code $who} through the dynamic context into each kind of memoizable computation. */
final class RandomContexts extends RandomText {

    static final List<String> USERS = List.of("ann", "bob", "cy");

    /** The user at index n owns 7 + n orders. */
    static final String DOCUMENT = USERS.stream()
            .map(user -> "<order owner='%s'/>".formatted(user).repeat(7 + USERS.indexOf(user)))
            .collect(joining("", "<orders>", "</orders>"));

    /** Where the expression of a {@link Channel} can be used. Each value includes those before it. */
    enum Visibility {
        SAME_FOCUS,
        SAME_TEMPLATE,
        CALLED_TEMPLATES,
        KEY_DEFINITIONS,
        GLOBAL
    }

    /**
     * A part of the dynamic context.
     *
     * @param frame stores {@code $who} in it for the instructions {@code BODY}
     * @param expression reads the value back
     */
    record Channel(Visibility visibility, String frame, String expression, String declarations) {
        Channel(Visibility visibility, String frame, String expression) {
            this(visibility, frame, expression, "");
        }
    }

    /** A computation that reads {@code VALUE} and prints the user's name {@code repeatCount} times. */
    private record Sink(Visibility visibility, String instructions, String declarations, int repeatCount) {
        Sink(Visibility visibility, String instructions, String declarations) {
            this(visibility, instructions, declarations, 1);
        }

        Sink(Visibility visibility, String instructions) {
            this(visibility, instructions, "");
        }
    }

    private static final String GROUP = "<xsl:for-each-group select='$who' group-by='.'>BODY</xsl:for-each-group>";
    private static final String MERGE = "<xsl:merge><xsl:merge-source select='$who'><xsl:merge-key select='.'/>"
            + "</xsl:merge-source><xsl:merge-action>BODY</xsl:merge-action></xsl:merge>";
    private static final String CATCH = "<xsl:try><xsl:sequence select=\"error(QName('urn:f', $who), $who, $who)\"/>"
            + "<xsl:catch>BODY</xsl:catch></xsl:try>";
    private static final String LOCAL = "<xsl:variable name='local' select='concat($who, $source/none)'/>BODY";
    private static final String CURRENT = "<xsl:for-each select='$who'>BODY</xsl:for-each>";
    private static final String TUNNEL = "<xsl:call-template name='body'>"
            + "<xsl:with-param name='t' select='$who' tunnel='yes'/></xsl:call-template>";
    private static final String BODY_TEMPLATE = "<xsl:template name='body'>BODY</xsl:template>";

    static final List<Channel> CHANNELS = List.of(
            new Channel(Visibility.SAME_FOCUS, CURRENT, "current()"),
            new Channel(Visibility.SAME_FOCUS, CURRENT, "dyn:evaluate('current()')"),
            new Channel(
                    Visibility.SAME_FOCUS,
                    CURRENT,
                    "f:get()",
                    "<func:function name='f:get'><func:result select='current()'/></func:function>"),
            new Channel(Visibility.SAME_TEMPLATE, LOCAL, "$local"),
            new Channel(Visibility.SAME_TEMPLATE, LOCAL, "dyn:evaluate('$local')"),
            new Channel(Visibility.SAME_TEMPLATE, LOCAL, "(function() { $local })()"),
            new Channel(Visibility.SAME_TEMPLATE, CATCH, "$err:description"),
            new Channel(Visibility.SAME_TEMPLATE, CATCH, "$err:value"),
            new Channel(Visibility.SAME_TEMPLATE, CATCH, "local-name-from-QName($err:code)"),
            new Channel(Visibility.SAME_TEMPLATE, MERGE, "current-merge-key()"),
            new Channel(Visibility.SAME_TEMPLATE, MERGE, "current-merge-group()"),
            new Channel(
                    Visibility.SAME_TEMPLATE,
                    "<xsl:iterate select='1'><xsl:param name='i' select='$who'/>BODY</xsl:iterate>",
                    "$i"),
            new Channel(
                    Visibility.SAME_TEMPLATE,
                    TUNNEL,
                    "$t",
                    "<xsl:template name='body'><xsl:param name='t' tunnel='yes'/>BODY</xsl:template>"),
            new Channel(Visibility.CALLED_TEMPLATES, GROUP, "current-group()"),
            new Channel(Visibility.CALLED_TEMPLATES, GROUP, "current-grouping-key()"),
            new Channel(
                    Visibility.CALLED_TEMPLATES,
                    "<xsl:analyze-string select='$who' regex='.+'><xsl:matching-substring>BODY"
                            + "</xsl:matching-substring></xsl:analyze-string>",
                    "regex-group(0)"),
            new Channel(
                    Visibility.KEY_DEFINITIONS,
                    TUNNEL,
                    "f:get()",
                    BODY_TEMPLATE + "<func:function name='f:get'><xsl:param name='t' tunnel='yes'/>"
                            + "<func:result select='$t'/></func:function>"),
            new Channel(
                    Visibility.KEY_DEFINITIONS,
                    forEachUser("<xsl:apply-templates select='/*[$who = \"USER\"]' mode='USER'/>"),
                    "f:get()",
                    "<xsl:template match='/*' mode='ann bob cy'>BODY</xsl:template>"
                            + forEachUser("<xsl:template match='/' mode='USER'>USER</xsl:template>")
                            + "<func:function name='f:get'><func:result><xsl:apply-templates select='/'"
                            + " mode='#current'/></func:result></func:function>"),
            new Channel(Visibility.GLOBAL, "BODY", "$who"),
            new Channel(Visibility.GLOBAL, "BODY", "dyn:evaluate('$who')"),
            new Channel(Visibility.GLOBAL, "BODY", "str:tokenize($who)"),
            new Channel(Visibility.GLOBAL, "BODY", "exsl:node-set($who)"),
            new Channel(Visibility.GLOBAL, "BODY", "doc(concat($who, '.xml'))"),
            new Channel(Visibility.GLOBAL, "BODY", "parse-xml(unparsed-text(concat($who, '.xml')))"),
            new Channel(Visibility.GLOBAL, "BODY", "('ann', 'bob', 'cy')[year-from-date(current-date()) - 2000]"),
            new Channel(Visibility.GLOBAL, "BODY", "('ann', 'bob', 'cy')[date:year() - 2000]"),
            new Channel(Visibility.GLOBAL, "BODY", "$get()", "<xsl:variable name='get' select='function() { $who }'/>"),
            createFunctionChannel("f:get()", "", "<xsl:sequence select='$who'/>"),
            createFunctionChannel("f:get()", "cache='yes'", "<xsl:sequence select='$who'/>"),
            createFunctionChannel("function-lookup(QName('urn:f', 'get'), 0)()", "", "<xsl:sequence select='$who'/>"),
            createFunctionChannel(
                    "f:get()",
                    "",
                    "<xsl:evaluate xpath=\"'$v'\"><xsl:with-param name='v' select='$who'/></xsl:evaluate>"),
            new Channel(
                    Visibility.GLOBAL,
                    "BODY",
                    "$source/*/accumulator-before('a')",
                    "<xsl:mode use-accumulators='a'/><xsl:accumulator name='a' initial-value='0'>"
                            + "<xsl:accumulator-rule match='orders' select='$who'/></xsl:accumulator>"));

    private static final String FIRST_OWNER = "<xsl:value-of select='@owner'/>";
    private static final String PRINT_FIRST = "<xsl:if test='position() = 1'>" + FIRST_OWNER + "</xsl:if>";
    private static final String READ_TEMPLATE =
            "<xsl:variable name='v'><xsl:call-template name='read'/></xsl:variable>";

    private static final List<Sink> SINKS = List.of(
            new Sink(Visibility.SAME_FOCUS, createLoop("ORDERS/order[@owner = VALUE]", "")),
            new Sink(Visibility.SAME_FOCUS, createLoop("ORDERS/order[starts-with(@owner, VALUE)]", "")),
            new Sink(Visibility.SAME_FOCUS, "<xsl:apply-templates select=\"ORDERS/order[@owner = VALUE]\" mode='p'/>"),
            new Sink(Visibility.SAME_TEMPLATE, createLoop("ORDERS/order", "<xsl:sort select=\"@owner != VALUE\"/>")),
            new Sink(Visibility.SAME_TEMPLATE, withFocus(createLoop("order[@owner = VALUE]", ""))),
            new Sink(
                    Visibility.SAME_TEMPLATE,
                    withFocus("<xsl:for-each select='., ., .'><xsl:value-of select=\"order[concat(@owner, VALUE)"
                            + " = concat($who, $who)][1]/@owner\"/></xsl:for-each>"),
                    "",
                    3),
            new Sink(
                    Visibility.SAME_TEMPLATE,
                    withFocus(printByCount("<xsl:number value=\"count(order[@owner = VALUE])\"/>"))),
            new Sink(Visibility.CALLED_TEMPLATES, withFocus(createLoop("order[@owner = f:read()]", ""))),
            new Sink(
                    Visibility.GLOBAL,
                    "<xsl:value-of select=\"key('pattern', 1, $source)[1]/@owner\"/>",
                    "<xsl:key name='pattern' match=\"order[@owner = VALUE]\" use='1'/>"),
            new Sink(
                    Visibility.KEY_DEFINITIONS,
                    withFocus(createLoop("key('template', true())[@owner]", "")),
                    "<xsl:key name='template' match='order'>" + READ_TEMPLATE
                            + "<xsl:sequence select='@owner = $v'/></xsl:key>"),
            new Sink(
                    Visibility.KEY_DEFINITIONS,
                    "<xsl:value-of select=\"key('function', true(), $source)[1]/@owner\"/>",
                    "<xsl:key name='function' match='order' use='@owner = f:read()'/>"),
            new Sink(
                    Visibility.GLOBAL,
                    "<xsl:for-each select='ORDERS/order[last()]'>"
                            + printByCount("<xsl:number level='any' count=\"order[@owner = VALUE]\"/>")
                            + "</xsl:for-each>"),
            new Sink(
                    Visibility.GLOBAL,
                    "<xsl:for-each select='ORDERS'><xsl:apply-templates select='order' mode='rule'/>"
                            + "<xsl:text/></xsl:for-each>",
                    "<xsl:template match=\"order[@owner = VALUE][1]\" mode='rule'>" + FIRST_OWNER + "</xsl:template>"),
            new Sink(
                    Visibility.GLOBAL,
                    "<xsl:value-of select='$derived'/>",
                    "<xsl:variable name='direct' select=\"VALUE\"/><xsl:variable name='derived' select='$direct'/>"),
            new Sink(
                    Visibility.GLOBAL,
                    "<xsl:value-of select='$called'/>",
                    "<xsl:variable name='called'><xsl:call-template name='read'/></xsl:variable>"));

    private final Channel channel;
    private final List<Sink> sinks = new ArrayList<>();

    RandomContexts(Channel channel, long seed) {
        super(seed);
        this.channel = channel;
        SINKS.stream()
                .filter(sink -> sink.visibility().compareTo(channel.visibility()) <= 0)
                .forEach(sinks::add);
        Collections.shuffle(sinks, random);
    }

    private static String forEachUser(String text) {
        return USERS.stream().map(user -> text.replace("USER", user)).collect(joining());
    }

    private static Channel createFunctionChannel(String expression, String attributes, String body) {
        return new Channel(
                Visibility.GLOBAL,
                "BODY",
                expression,
                "<xsl:function name='f:get' %s>%s</xsl:function>".formatted(attributes, body));
    }

    private static String createLoop(String select, String sort) {
        return "<xsl:for-each select=\"" + select + "\">" + sort + PRINT_FIRST + "</xsl:for-each>";
    }

    private static String withFocus(String instructions) {
        return "<xsl:for-each select='ORDERS'>" + instructions + "</xsl:for-each>";
    }

    private static String printByCount(String number) {
        return "<xsl:variable name='n'>" + number + "</xsl:variable>"
                + "<xsl:value-of select=\"('ann', 'bob', 'cy')[number($n) - 6]\"/>";
    }

    /** The output of {@link #generateStylesheet} for {@code user}. */
    String getExpectedOutput(String user) {
        return sinks.stream().map(sink -> user.repeat(sink.repeatCount())).collect(joining("|", "", "|"));
    }

    /** Every user, then a random sequence of them. */
    List<String> generateRequests() {
        List<String> requests = new ArrayList<>(USERS);
        Collections.shuffle(requests, random);
        random.ints(3, 0, USERS.size()).mapToObj(USERS::get).forEach(requests::add);
        return requests;
    }

    String generateStylesheet() {
        String body = sinks.stream()
                .map(sink -> sink.instructions()
                                .replace("ORDERS", pickRandom("$source/orders", "doc(&quot;orders.xml&quot;)/orders"))
                        + "|")
                .collect(joining());
        String declarations = sinks.stream().map(Sink::declarations).collect(joining());
        if (channel.visibility().compareTo(Visibility.CALLED_TEMPLATES) >= 0) {
            declarations += "<xsl:template name='read'><xsl:value-of select=\"VALUE\"/></xsl:template>"
                    + "<func:function name='f:read'>" + READ_TEMPLATE + "<func:result select='$v'/></func:function>";
        }
        return """
                <xsl:stylesheet version='3.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform' xmlns:f='urn:f'
                    xmlns:err='http://www.w3.org/2005/xqt-errors' xmlns:func='http://exslt.org/functions'
                    xmlns:dyn='http://exslt.org/dynamic' xmlns:str='http://exslt.org/strings'
                    xmlns:exsl='http://exslt.org/common' xmlns:date='http://exslt.org/dates-and-times'>
                  <xsl:output method='text'/><xsl:param name='who'/><xsl:variable name='source' select='/'/>
                  <xsl:template match='order' mode='p'>%s</xsl:template>
                  <xsl:template match='/'>%s</xsl:template>%s%s
                </xsl:stylesheet>
                """.formatted(PRINT_FIRST, channel.frame(), channel.declarations(), declarations)
                .replace("BODY", body)
                .replace("VALUE", channel.expression());
    }
}
