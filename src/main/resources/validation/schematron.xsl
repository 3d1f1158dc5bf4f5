<?xml version="1.0" encoding="UTF-8"?>
<!--
  Converts a Schematron schema to a stylesheet. It overrides SchXslt2, so that the stylesheet passes each failed
  assertion and its node to $platen-report instead of building an SVRL report of unbounded size, and so that its
  instructions retain the location attributes of the schema's elements.
-->
<xsl:stylesheet version="3.0" exclude-result-prefixes="sch schxslt xs"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema"
                xmlns:alias="http://www.w3.org/1999/XSL/TransformAlias"
                xmlns:sch="http://purl.oclc.org/dsdl/schematron"
                xmlns:schxslt="http://dmaus.name/ns/2023/schxslt"
                xmlns:svrl="http://purl.oclc.org/dsdl/svrl"
                xmlns:platen-schematron="urn:platen:schematron">

  <xsl:import href="transpile.xsl"/>

  <xsl:mode name="finish" on-no-match="shallow-copy"/>

  <!-- The default binding is XSLT 1.0, which compares untyped values as numbers. -->
  <xsl:variable name="version"
                select="if (matches(/*/@queryBinding, '^(xslt|xpath)[2-4]', 'i')) then '3.0' else '1.0'"/>

  <xsl:template match="/">
    <xsl:if test="not(sch:schema)">
      <xsl:message terminate="yes">the root element must be schema, in the namespace http://purl.oclc.org/dsdl/schematron</xsl:message>
    </xsl:if>
    <xsl:variable name="stylesheet" as="element()">
      <xsl:apply-templates select="sch:schema"/>
    </xsl:variable>
    <xsl:copy select="$stylesheet">
      <!-- Published schemas rely on other processors' declaring this prefix. -->
      <xsl:if test="not(namespace::xs)">
        <xsl:namespace name="xs" select="'http://www.w3.org/2001/XMLSchema'"/>
      </xsl:if>
      <xsl:apply-templates select="@*, node()" mode="finish"/>
      <alias:param name="platen-report" as="function(*)" required="yes"/>
    </xsl:copy>
  </xsl:template>

  <!--
    SchXslt2 recurses and sorts once for each parameter of an abstract pattern, which overflows the stack for the
    hundreds that published schemas have. As there, the longest name that matches is replaced.
  -->
  <xsl:function name="schxslt:replace-params" as="xs:string?">
    <xsl:param name="expression" as="xs:string"/>
    <xsl:param name="params" as="element(sch:param)*"/>
    <xsl:variable name="used" select="$params[contains($expression, '$' || normalize-space(@name))]"/>
    <xsl:variable name="longest" select="sort($used, (), function($param) { -string-length(normalize-space($param/@name)) })[1]"/>
    <xsl:sequence select="if ($longest)
                          then schxslt:replace-params(
                            replace($expression, '$' || normalize-space($longest/@name), $longest/@value, 'q'),
                            $params except $longest)
                          else $expression"/>
  </xsl:function>

  <!-- SchXslt2's handler would write the error, which may quote the document, to the log. -->
  <xsl:template match="svrl:schematron-output/xsl:try" mode="finish">
    <xsl:sequence select="* except xsl:catch"/>
  </xsl:template>

  <xsl:template match="sch:rule | sch:let" mode="schxslt:transpile">
    <xsl:param name="group"/>
    <xsl:variable name="location" select="@platen-schematron:location"/>
    <xsl:variable name="declaration" as="element()">
      <xsl:next-match>
        <xsl:with-param name="group" select="$group"/>
      </xsl:next-match>
    </xsl:variable>
    <xsl:copy select="$declaration">
      <xsl:sequence select="$location, @*, node()"/>
    </xsl:copy>
  </xsl:template>

  <!-- The compiler would strip whitespace between two values of a message. -->
  <xsl:template match="text()[not(normalize-space())]" mode="schxslt:copy-message-content">
    <alias:value-of select="' '"/>
  </xsl:template>

  <xsl:template name="schxslt:fired-rule">
    <xsl:call-template name="catch-errors">
      <xsl:with-param name="instructions" as="element()">
        <alias:for-each select="{(@visit-each, '.')[1]}">
          <xsl:apply-templates select="sch:let" mode="schxslt:transpile"/>
          <xsl:apply-templates select="sch:assert | sch:report" mode="schxslt:transpile"/>
        </alias:for-each>
      </xsl:with-param>
    </xsl:call-template>
  </xsl:template>

  <xsl:template match="sch:assert | sch:report" mode="schxslt:transpile">
    <xsl:call-template name="catch-errors">
      <xsl:with-param name="instructions" as="element()">
        <alias:if test="{if (self::sch:assert) then 'not' else ''}({@test})">
          <xsl:call-template name="report-failure">
            <xsl:with-param name="subject" select="(@subject, ../@subject, '.')[1]"/>
            <xsl:with-param name="message" as="element()*">
              <xsl:call-template name="schxslt:report-message">
                <xsl:with-param name="assertion" select="." tunnel="yes"/>
              </xsl:call-template>
              <xsl:call-template name="schxslt:report-diagnostics">
                <xsl:with-param name="assertion" select="." tunnel="yes"/>
              </xsl:call-template>
            </xsl:with-param>
          </xsl:call-template>
        </alias:if>
      </xsl:with-param>
    </xsl:call-template>
  </xsl:template>

  <!-- A value that a test cannot process, such as text in place of a number, violates that one rule. -->
  <xsl:template name="catch-errors">
    <xsl:param name="instructions"/>
    <alias:try version="{$version}">
      <xsl:sequence select="@platen-schematron:location, $instructions"/>
      <alias:catch>
        <xsl:call-template name="report-failure">
          <xsl:with-param name="subject" select="'.'"/>
          <xsl:with-param name="message" as="element()*">
            <svrl:text>The rule cannot be evaluated:</svrl:text>
            <svrl:text><alias:value-of version="3.0" select="$Q{{http://www.w3.org/2005/xqt-errors}}description"/></svrl:text>
          </xsl:with-param>
        </xsl:call-template>
      </alias:catch>
    </alias:try>
  </xsl:template>

  <xsl:template name="report-failure">
    <xsl:param name="subject"/>
    <xsl:param name="message"/>
    <xsl:variable name="levels" select="@severity, @flag, @role"/>
    <alias:variable name="platen-failure" as="element()" version="3.0">
      <svrl:failed-assert>
        <xsl:call-template name="schxslt:copy-attributes">
          <xsl:with-param name="attributes"
                          select="(@id, ../self::sch:rule/@id)[1],
                                  if ($levels) then $levels else ../self::sch:rule/(@severity, @flag, @role)"/>
        </xsl:call-template>
        <alias:sequence version="{$version}"><xsl:sequence select="$message"/></alias:sequence>
      </svrl:failed-assert>
    </alias:variable>
    <alias:sequence version="3.0"
                    select="$platen-report((({$subject}), $Q{{http://dmaus.name/ns/2023/schxslt}}rule-context)[1], $platen-failure)"/>
  </xsl:template>
</xsl:stylesheet>
