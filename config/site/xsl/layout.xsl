<!-- The last stylesheet of every page: draws the header, menus and footer around <page><content>. -->
<xsl:stylesheet version="3.0" expand-text="yes" exclude-result-prefixes="#all"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen">
  <xsl:import href="content.xsl"/>
  <xsl:import href="forms.xsl"/>
  <xsl:output method="html" html-version="5" indent="no" include-content-type="no"/>

  <xsl:param name="path"/>
  <xsl:param name="today"/>
  <xsl:param name="navigation"/>

  <xsl:template match="/page">
    <!-- An earlier stylesheet may give a heading that is data, and so has no string. -->
    <xsl:variable name="heading" select="(@heading, p:title())[1]"/>
    <xsl:variable name="mode" select="($navigation/*/mode[@current], $navigation/*/mode)[1]"/>
    <html lang="{$lang}">
      <head>
        <meta charset="utf-8"/>
        <meta name="viewport" content="width=device-width, initial-scale=1"/>
        <title>{$heading} · {$site/*/@name}</title>
        <link rel="stylesheet" href="{p:url('/style.css')}"/>
        <link rel="stylesheet" href="{p:url('/surveys.css')}"/>
        <link rel="icon" href="{p:url('/icon.svg')}"/>
      </head>
      <body>
        <a class="skip" href="#main">{p:string('layout.skip')}</a>
        <header>
          <a class="brand" href="{p:url('/')}"><img src="{p:url('/icon.svg')}" alt="" width="28" height="28"/>{$site/*/@name}</a>
          <xsl:if test="not(content/@class = 'bare')">
            <nav class="main" aria-label="{p:string('layout.main-menu')}">
              <xsl:apply-templates select="$mode/module" mode="menu"/>
              <xsl:apply-templates select="$navigation/*/mode except $mode" mode="menu"/>
            </nav>
          </xsl:if>
          <xsl:call-template name="languages"/>
        </header>
        <main id="main">
          <xsl:copy-of select="content/@class"/>
          <xsl:for-each select="$mode/module[@current][menu]">
            <nav class="tabs" aria-label="{p:string('layout.section-menu')}">
              <xsl:apply-templates select="menu" mode="menu"/>
            </nav>
          </xsl:for-each>
          <h1>{$heading}</h1>
          <xsl:apply-templates select="content/node()" mode="content"/>
        </main>
        <footer>{p:string('layout.footer', $today)}</footer>
      </body>
    </html>
  </xsl:template>

  <xsl:template match="*" mode="menu">
    <a href="{@href}" class="{name()}">
      <xsl:if test="@current"><xsl:attribute name="aria-current">true</xsl:attribute></xsl:if>
      <xsl:value-of select="@label"/>
    </a>
  </xsl:template>

  <!-- <section-link/> links to the closest menu entry of the current path, other than the home page. -->
  <xsl:template match="section-link" mode="content">
    <xsl:variable name="class" select="@class"/>
    <xsl:for-each select="($navigation//*[@current][@href != p:url('/')])[last()]">
      <a class="{$class}" href="{@href}">{p:string('layout.back-to', string(@label))}</a>
    </xsl:for-each>
  </xsl:template>

  <xsl:template name="languages">
    <!-- A form's action has the whole query, which includes the page to return to after signing in. -->
    <xsl:variable name="query" select="($forms/forms/form/replace(@action, '^[^?]+', ''), p:query())[1]"/>
    <nav class="languages" aria-label="{p:string('layout.languages')}">
      <xsl:for-each select="tokenize($site/*/@languages)">
        <a href="{p:url($path, .)}{$query}" hreflang="{.}" lang="{.}">
          <xsl:if test=". = $lang"><xsl:attribute name="aria-current">true</xsl:attribute></xsl:if>
          <xsl:value-of select="upper-case(.)"/>
        </a>
      </xsl:for-each>
    </nav>
  </xsl:template>
</xsl:stylesheet>
