<page>
  <form name="up" redirect="/">
    <field name="name"/>
    <field name="password"/>
    <field name="again" same-as="password"/>
    <field name="title"/>
    <sign-up/>
    <insert record="note" if="title"><set name="owner" from="user"/></insert>
  </form>
  <form name="in" redirect="/"><field name="name"/><field name="password"/><sign-in/></form>
  <form name="logged" redirect="/">
    <field name="name"/><field name="password"/><field name="title"/><sign-in/><insert record="note"/>
  </form>
  <form name="change"><field name="current"/><field name="password"/><change-password/></form>
  <form name="out" redirect="/"><sign-out/></form>
  <form name="color"><field name="color"/><remember name="color" if="color"/><forget name="color" unless="color"/></form>
  <form name="draft">
    <field name="title"/><insert record="note"/><remember name="color" from="note_id"/>
  </form>
</page>
