<!-- Shared by the pages about one assessment: its heading, its figures and its tabs. -->
<xsl:stylesheet version="3.0" expand-text="yes" exclude-result-prefixes="#all"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen">
  <xsl:import href="../paging.xsl"/>
  <xsl:mode on-no-match="shallow-copy"/>

  <xsl:param name="path"/>
  <xsl:param name="assessment"/>
  <xsl:variable name="this" select="$assessment/rows/row"/>
  <xsl:variable name="home" select="'/surveys/' || $this/id"/>

  <xsl:template match="/page">
    <page heading="{$this/title}"><xsl:apply-templates select="content"/></page>
  </xsl:template>

  <xsl:template match="overview">
    <p class="lead">
      <xsl:value-of separator=" · " select="p:string('kind.' || $this/kind),
          p:string('surveys.progress', ($this/answered, $this/invited)), p:string('surveys.closed')[$this/accepting = 0]"/>
    </p>
    <nav class="tabs">
      <xsl:for-each select="'results', 'respondents', 'settings'">
        <xsl:variable name="href" select="$home || ('/' || .)[current() != 'results']"/>
        <a href="{$href}" string="{.}.title">
          <xsl:if test="$href = $path"><xsl:attribute name="aria-current">page</xsl:attribute></xsl:if>
        </a>
      </xsl:for-each>
    </nav>
  </xsl:template>
</xsl:stylesheet>
