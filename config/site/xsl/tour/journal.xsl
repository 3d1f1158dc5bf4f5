<xsl:stylesheet version="3.0" expand-text="yes" exclude-result-prefixes="#all"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen">
  <xsl:mode on-no-match="shallow-copy"/>

  <xsl:param name="lang"/>
  <xsl:param name="id"/>
  <xsl:param name="journal"/>
  <xsl:param name="hits"/>
  <xsl:param name="q" select="''"/>

  <xsl:template match="entries">
    <ul class="entries"><xsl:apply-templates select="$journal/rows/row"/></ul>
  </xsl:template>

  <xsl:template match="search-form">
    <form class="inline" action="/journal/search" role="search">
      <label class="wide"><span string="journal.search.label"/><input type="search" name="q" value="{$q}"/></label>
      <button string="journal.search.submit"/>
    </form>
  </xsl:template>

  <xsl:template match="hits">
    <xsl:if test="$q">
      <p>{p:string('journal.search.total', number($hits/rows/@total))}</p>
      <ul class="entries"><xsl:apply-templates select="$hits/rows/row"/></ul>
      <nav class="paging">
        <xsl:for-each select="$hits/rows/(@previous, @next)">
          <a href="?q={encode-for-uri($q)}&amp;p={.}" rel="{substring(name(), 1, 4)}" string="paging.{name()}"/>
        </xsl:for-each>
      </nav>
    </xsl:if>
  </xsl:template>

  <xsl:template match="row">
    <xsl:variable name="route" select="if (ends-with(@path, '.md')) then '/journal/notes' else '/journal'"/>
    <li>
      <a href="{$route}/{encode-for-uri(@name)}">{(*[name() = $lang], en, @name)[string()][1]}</a>
      <xsl:apply-templates select="date[string()]"/>
      <xsl:for-each select="snippet"><p><xsl:copy-of select="node()"/></p></xsl:for-each>
    </li>
  </xsl:template>

  <xsl:template match="date | @date">
    <time datetime="{.}">{p:string('journal.date', .)}</time>
  </xsl:template>

  <!-- Turns one of the journal's documents into the <page> that layout.xsl expects. -->
  <xsl:template match="/entry">
    <page heading="{(title[lang($lang)], title)[1]}">
      <content>
        <p><xsl:apply-templates select="@date"/></p>
        <xsl:for-each select="if (p[lang($lang)]) then p[lang($lang)] else p"><p class="lead">{.}</p></xsl:for-each>
        <p><a href="/journal" string="journal.back"/></p>
        <edit files="data/journal/{$id}.xml xsl/tour/journal.xsl"/>
      </content>
    </page>
  </xsl:template>

  <!-- The same for a Markdown file, whose body is already HTML. -->
  <xsl:template match="/article">
    <page heading="{(meta/title, $id)[1]}">
      <content>
        <p><xsl:apply-templates select="meta/date"/></p>
        <div lang="{(meta/lang, $lang)[1]}"><xsl:copy-of select="body/node()"/></div>
        <p><a href="/journal" string="journal.back"/></p>
        <edit files="data/journal/{$id}.md xsl/tour/journal.xsl"/>
      </content>
    </page>
  </xsl:template>
</xsl:stylesheet>
